import { act, render, screen, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { afterEach, expect, test, vi } from "vitest";
import { speak } from "@/i18n";
import { useStore } from "@/state/store";
import { emptyTranscript, tasksOf } from "@/state/transcript";
import { fixtures } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { Turn } from "./Turn";

afterEach(() => vi.unstubAllEnvs());

function Turns() {
  const tasks = useStore((store) => store.transcript.tasks);
  return tasks.map((task) => (
    <Turn key={task.started.task} task={task} latest={false} onInspect={() => {}} />
  ));
}

/** Puts in the transcript an ended task for each state of one surface. Each test has a conversation of its own. */
function hold(...states) {
  const conversation = expect.getState().currentTestName;
  const events = states.flatMap((state, index) => {
    const header = { conversation, task: `task-${index}` };
    const surface = { id: "s", born: 1, revision: index + 1, ...state };
    return [
      { ...fixtures.Event[0], ...header },
      { ...header, type: "surface_updated", surface },
    ];
  });
  const tasks = tasksOf(events).map((task) => ({ ...task, state: "completed" }));
  act(() => useStore.setState({ transcript: { ...emptyTranscript, tasks } }));
}

async function show(state, methods) {
  const { host } = fakeHost(methods);
  hold(state);
  render(<Turns />);
  return { host, surface: await screen.findByRole("region", { name: "Interactive answer" }) };
}

const column = (...components) => [
  { id: "root", component: "Column", children: components.map(({ id }) => id) },
  ...components,
];
const text = (text, id = "root") => ({ id, component: "Text", text });
const field = (id, more) => ({ id, component: "TextField", label: id, value: { path: id }, ...more });
const button = (id, context) => ({
  id,
  component: "Button",
  child: "caption",
  action: { event: { name: id, context } },
  accessibility: { label: id },
});
const caption = { id: "caption", component: "Icon", name: "send" };
const box = (name) => screen.getByRole("textbox", { name });
const press = (name) => userEvent.click(screen.getByRole("button", { name }));

test("a surface is drawn once, in its latest state, in the first of its tasks that is held", async () => {
  const state = (words, more) => ({ components: [text(words)], ...more });
  await show(state("Only a late update", { revision: 7 }));
  const turns = () => screen.getAllByRole("article").map((turn) => turn.textContent);
  expect(turns()).toEqual([expect.stringContaining("Only a late update")]);

  hold(state("First"), state("Second"));
  expect(turns()).toEqual([
    expect.stringContaining("Second"),
    expect.stringContaining("See the updated answer"),
  ]);
  hold(state("First"), { deleted: true }, state("Anew", { born: 3 }));
  await screen.findByText("Anew");
  expect(turns()).toEqual([
    expect.stringContaining("removed"),
    expect.not.stringContaining("answer"),
    expect.stringContaining("Anew"),
  ]);
});

test("what was typed outlasts an update, unless that changes its field or its list item", async () => {
  const components = [
    ...column(field("a"), field("b"), {
      id: "list",
      component: "List",
      children: { componentId: "note", path: "/list" },
    }),
    field("note"),
  ];
  const first = { components, data: { list: [{ name: "one" }] } };
  await show(first);
  for (const name of ["a", "b", "note"]) await userEvent.type(box(name), "mine");
  hold(first, { components, data: { b: "theirs", list: [{ name: "another" }] } });
  expect(["a", "b", "note"].map((name) => box(name).value)).toEqual(["mine", "theirs", ""]);
});

test("a model can clear a form that was sent", async () => {
  const form = { components: [...column(field("a"), button("send")), caption] };
  await show(form);
  await userEvent.type(box("a"), "mine");
  await press("send");
  expect(box("a").value).toBe("mine");
  hold(form, form);
  expect(box("a").value).toBe("");
});

test("Enter in a field presses the primary button, if there is only one", async () => {
  const primary = (id) => ({ ...button(id), variant: "primary" });
  const form = (...buttons) => ({ components: [...column(field("a"), ...buttons), caption] });
  const { host } = await show(form(primary("keep"), primary("drop")));
  await userEvent.type(box("a"), "mine{Enter}");
  expect(host.Press).not.toHaveBeenCalled();
  hold(form(button("cancel"), primary("send")));
  await userEvent.type(box("a"), "{Enter}");
  expect(host.Press.mock.calls).toMatchObject([[{ action: { name: "send" }, values: { "/a": "mine" } }]]);
});

test("a press names its list item, and a refusal loses nothing", async () => {
  const components = [
    { id: "root", component: "List", children: { componentId: "row", path: "list" } },
    { id: "row", component: "Row", children: ["note", "pick"] },
    field("note"),
    button("pick", {
      path: { path: "file" },
      title: { call: "capitalize", args: { value: { path: "note" } } },
    }),
    caption,
  ];
  const { host } = await show(
    { components, data: { list: [{ file: "a" }, { file: "b" }] } },
    { Press: refusing("Not now.") },
  );
  await userEvent.type(screen.getAllByRole("textbox")[1], "keep");
  await userEvent.click(screen.getAllByRole("button", { name: "pick" })[1]);
  expect(host.Press.mock.lastCall[0]).toMatchObject({
    action: {
      name: "pick",
      surfaceId: "s",
      sourceComponentId: "pick",
      context: { path: "b", title: "Keep" },
    },
    revision: 1,
    scope: "/list/1",
    values: { "/list/1/note": "keep" },
  });
  expect(screen.getByRole("alert").textContent).toBe("Not now.");
  expect(screen.getAllByRole("textbox")[1].value).toBe("keep");
});

test("a faulty field holds back only the buttons that send it, whatever its pattern", async () => {
  // A backtracking engine would never finish this match.
  const code = field("code", { validationRegexp: "^(a+)+$" });
  const components = [
    ...column(code, button("send", { code: { path: "/code" } }), button("cancel")),
    caption,
  ];
  const { host } = await show({ components, data: { code: `${"a".repeat(100)}!` } });
  await press("send");
  expect(host.Press).not.toHaveBeenCalled();
  expect(box("code").getAttribute("aria-invalid")).toBe("true");
  await press("cancel");
  await userEvent.type(box("code"), "{Backspace}");
  await press("send");
  expect(host.Press.mock.calls.map(([{ action }]) => action.name)).toEqual(["cancel", "send"]);
});

test("days and moments are the user's own", async () => {
  vi.stubEnv("TZ", "America/Los_Angeles");
  const day = text({ call: "formatDate", args: { value: "2030-03-01", format: "d MMM" } }, "day");
  const moment = {
    id: "at",
    component: "DateTimeInput",
    enableDate: true,
    enableTime: true,
    value: "2030-03-01T02:30:00Z",
  };
  await show({ components: column(day, moment) });
  screen.getByText("1 Mar");
  await act(() => speak("zh-CN"));
  await screen.findByText("1 3月");
  await act(() => speak("en"));
  await screen.findByText("1 Mar");
  expect(screen.getByLabelText("at").value).toBe("2030-02-28T18:30");
});

test("a short text that Markdown would swallow is shown as it is", async () => {
  const labels = ["$$$", "1.", "2) Pay", "-", ">100", "***", "#"];
  const { surface } = await show({ components: column(...labels.map((label) => text(label, label))) });
  expect([...surface.querySelectorAll(".markdown > p")].map((line) => line.textContent)).toEqual(labels);
});

test("a long table shows a page, and exports every row in the order shown", async () => {
  const rows = Array.from({ length: 40 }, (_, n) => ({ path: `file ${n}` }));
  const table = { id: "root", component: "Table", title: "Files", columns: [{ key: "path" }], rows };
  const { host, surface } = await show({ components: [table] });
  for (const name of ["path", "path", "Next rows"]) await press(name);
  expect(within(surface).getByRole("status").textContent).toBe("16–30 of 40");
  expect(screen.getAllByRole("cell")[0].textContent).toBe("file 24");
  await press("Export CSV");
  const lines = rows.toReversed().map(({ path }) => `"${path}"\r\n`);
  expect(host.SaveAs).toHaveBeenCalledWith("Files.csv", `\uFEFF"path"\r\n${lines.join("")}`);
});

test("a modal opens under the host's title, and its trigger sends nothing", async () => {
  const modal = { id: "root", component: "Modal", trigger: "open", content: "inside" };
  const { host } = await show({
    components: [modal, button("open"), caption, text("Approval needed", "inside")],
  });
  await press("open");
  expect(screen.getByRole("dialog", { name: "Interactive answer" }).textContent).toMatch(
    /Approval needed.*Made by the model/,
  );
  expect(host.Press).not.toHaveBeenCalled();
});
