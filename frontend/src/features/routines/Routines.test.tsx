import { render, screen, waitFor, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { createRef } from "react";
import { expect, test } from "vitest";
import { isListed, mostPressingRun, showRoutine } from "@/state/routines";
import { fakeHost, refusing } from "@/test/host";
import { Editor } from "./Editor";
import { parseList, parseTypes } from "./kinds";
import { planOf, triggerOf } from "./plan";
import { Routines } from "./Routines";

const move = {
  kind: "move",
  from: "/in",
  in: "/in/Bills",
  depth: 2,
  types: [".pdf", ".png"],
  words: "Move bills.",
};
const trash = { kind: "trash", in: "/in", words: "Delete files." };
const proposal = {
  id: "",
  name: "Bills",
  request: "File them.",
  workspace: "/w",
  trigger: {},
  grant: [move, trash],
  cap: 0.5,
};
const routine = {
  ...proposal,
  id: "r",
  when: "Every Friday at 17:00",
  next: "2099-01-02T17:00:00Z",
  trigger: { at: "2030-03-01T16:00:00Z", repeat: "FREQ=WEEKLY;BYDAY=FR", zone: "Europe/Berlin" },
};
const run = {
  task: "t",
  conversation: "c",
  at: "2030-03-08T16:00:00Z",
  cause: { kind: "clock", due: "2030-03-01T16:00:00Z", late: true },
  state: "completed",
  summary: "Moved 1 file.",
  usage: { requests: 2, cost: 0.03 },
  standing: "applied",
};

const press = async (name, scope = screen) => userEvent.click(await scope.findByRole("button", { name }));
const pick = (name) => userEvent.click(screen.getByRole("radio", { name }));
const permit = async (words) => within((await screen.findByText(words)).closest("li"));

function open(routines, id, methods) {
  const fake = fakeHost({ Routines: () => routines, RoutineRuns: () => [run], ...methods });
  showRoutine(id);
  render(<Routines titleRef={createRef()} />);
  return fake.host;
}

function edit(routine, methods) {
  const fake = fakeHost({ PreviewRoutine: (draft) => draft, SaveRoutine: (saved) => saved, ...methods });
  render(<Editor routine={routine} />);
  return fake.host;
}

test("with no routines, the page says how to make one", async () => {
  open([]);
  expect((await screen.findByText(/Do a job once/)).textContent).toContain("Make this a routine");
});

test("the list says when each runs, how it last went and what holds it up", async () => {
  open([
    { ...routine, last: run },
    { ...routine, id: "b", problem: "The folder is missing." },
    { ...routine, id: "c", last: { ...run, state: "awaiting_approval", summary: undefined } },
    { ...routine, id: "d", paused: true, paused_because: "It failed three times." },
  ]);
  expect((await screen.findAllByRole("listitem")).map((row) => row.textContent)).toEqual([
    expect.stringMatching(/^BillsOnEvery Friday at 17:00 · next on .*2099.*: Moved 1 file\.$/),
    expect.stringMatching(/^BillsHeld up.*not run yet\.The folder is missing\.$/),
    expect.stringMatching(/^BillsWaiting for you/),
    expect.stringMatching(/^BillsPaused.*It failed three times\.$/),
  ]);
});

test("a run says why it ran and what it cost, and can be undone", async () => {
  const host = open([routine], "r");
  expect((await screen.findByRole("listitem", { name: /2030/ })).textContent).toMatch(/\$0\.03It ran late/);
  await press("Undo");
  expect(host.Undo).toHaveBeenCalledWith("t");
});

test("a permit is narrowed, but never to an empty list, which would mean any", async () => {
  const host = open([routine], "r");
  await press("Narrow", await permit("Move bills."));
  await userEvent.click(screen.getByRole("checkbox", { name: ".png" }));
  await userEvent.click(screen.getByRole("checkbox", { name: ".pdf" }));
  await pick("None");
  await press("Apply");
  expect(host.SaveRoutine.mock.lastCall[0].grant).toEqual([{ ...move, depth: 0, types: [".pdf"] }, trash]);

  await press("Narrow", await permit("Delete files."));
  await userEvent.type(screen.getByLabelText("Only these kinds of file"), "LOG, *.tmp{Enter}");
  expect(host.SaveRoutine.mock.lastCall[0].grant).toEqual([move, { ...trash, types: [".log", ".tmp"] }]);
});

test("what cannot be taken back is asked first", async () => {
  const host = open([routine], "r");
  const confirm = (name) => press(name, within(screen.getByRole("dialog")));
  await press("Remove", await permit("Delete files."));
  expect(host.SaveRoutine).not.toHaveBeenCalled();
  await confirm("Remove");
  expect(host.SaveRoutine.mock.lastCall[0].grant).toEqual([move]);
  for (const [name, method] of [
    ["Revoke all", host.RevokeRoutine],
    ["Delete", host.DeleteRoutine],
  ]) {
    await press(name);
    expect(method).not.toHaveBeenCalled();
    await confirm(name);
    expect(method).toHaveBeenCalledWith("r");
  }
  expect(host.Conversations).toHaveBeenCalledAfter(host.DeleteRoutine);
});

test("a proposal suggests the folder that its task took files from, and saves what is left of its grant", async () => {
  const host = edit(proposal);
  await pick("When a file arrives");
  await press("Remove", await permit("Delete files."));
  await waitFor(() => expect(screen.queryByText("Delete files.")).toBeNull());
  await userEvent.clear(screen.getByLabelText(/^Cap/));
  await press("Make the routine");
  expect(host.SaveRoutine).not.toHaveBeenCalled();
  await userEvent.type(screen.getByLabelText(/^Cap/), "0,25{Enter}");
  expect(host.SaveRoutine).toHaveBeenCalledWith({
    ...proposal,
    cap: 0.25,
    grant: [move],
    trigger: { folder: "/in", patterns: ["*.pdf", "*.png"] },
  });
});

test("an edit leaves the trigger as it came, and a refusal loses nothing", async () => {
  const host = edit(routine, { SaveRoutine: refusing("That name is taken.") });
  await userEvent.type(screen.getByLabelText("Name"), " 2{Enter}");
  expect((await screen.findByRole("alert")).textContent).toBe("That name is taken.");
  expect(host.SaveRoutine).toHaveBeenCalledWith({ ...routine, name: "Bills 2" });
  expect(screen.getByLabelText("Name").value).toBe("Bills 2");
});

test("a time is that of the trigger's zone, on both sides of a change of the clocks", () => {
  const plan = planOf(routine, new Date());
  const at = (change) => triggerOf({ ...plan, ...change }, "Europe/Berlin")?.at;
  expect([plan.date, plan.time]).toEqual(["2030-03-01", "17:00"]);
  expect(at({ date: "2030-03-31", time: "01:30" })).toBe("2030-03-31T00:30:00.000Z");
  expect(at({ date: "2030-03-31", time: "09:00" })).toBe("2030-03-31T07:00:00.000Z");
  expect(at({ time: "" })).toBeUndefined();
});

test("kinds of file are read as people type them", () => {
  expect(parseList(" epub .mobi；Bank statement*.pdf，发票*、")).toEqual([
    "epub",
    ".mobi",
    "Bank statement*.pdf",
    "发票*",
  ]);
  expect(parseTypes("PDF *.Docx, .txt")).toEqual([".pdf", ".docx", ".txt"]);
});

test("runs stay out of the conversations, and the sidebar shows the one that needs the user", () => {
  const all = [
    { id: "live", routine: "a", state: "running" },
    { id: "waiting", routine: "b", state: "awaiting_approval" },
    { id: "pinned", routine: "a", state: "failed", unseen: true, pinned: true },
    { id: "chat", state: "awaiting_approval" },
  ];
  expect(all.filter((one) => isListed(one, "live")).map(({ id }) => id)).toEqual(["live", "pinned", "chat"]);
  expect(mostPressingRun(all).id).toBe("waiting");
  expect(mostPressingRun(all.toSpliced(1, 1)).id).toBe("live");
});
