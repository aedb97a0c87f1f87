import { act, fireEvent, render, screen } from "@testing-library/react";
import { beforeEach, expect, test, vi } from "vitest";
import { useStore } from "@/state/store";
import { fixtures } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { CardDock } from "./CardDock";
import { chime } from "./chime";

vi.mock("./chime");

const [filing, mixed, outside] = fixtures.Card;
const button = (name) => screen.getByRole("button", { name });
const pass = (millis) => act(() => vi.advanceTimersByTimeAsync(millis));
const lay = (...cards) => act(() => useStore.setState({ desk: { cards, alarms: [] } }));
const click = (element, detail = 1) => act(async () => fireEvent.click(element, { detail }));

beforeEach(() => void vi.useFakeTimers());

async function show(cards, methods) {
  const { host } = fakeHost(methods);
  render(<CardDock onAnswered={() => {}} />);
  lay(...cards);
  await pass(600);
  return { host };
}

test.each([
  [filing, "Approve", "approve"],
  [filing, "Allow for this task", "allow_task"],
  [filing, "Reject", "reject"],
  [outside, "Allow this folder", "allow_folder"],
])(
  "%#: an answer reaches the host, and the card stays until the host takes it",
  async (card, name, decision) => {
    const { host } = await show([card]);
    await click(button(name));
    expect(host.Decide).toHaveBeenCalledExactlyOnceWith({ card: card.id, decision });
    expect(screen.queryByText(card.summary)).not.toBeNull();
  },
);

test("a card offers only the allowances that the host does, and says what is permanent", async () => {
  await show([mixed, filing, outside]);
  expect(screen.queryByRole("button", { name: /^Allow/ })).toBeNull();
  expect(screen.queryByText("Can be undone")).toBeNull();
  for (const text of [
    "Proposed after reading invoice.pdf. Not all of this can be undone.",
    "This deletes a folder with 12 files.",
    "+2 waiting",
  ]) {
    expect(screen.queryByText(text)).not.toBeNull();
  }
});

test("the next card gets neither the focus, the ticks, an early click nor half a double click", async () => {
  const { host } = await show([mixed, filing]);
  await click(screen.getByRole("checkbox", { name: "Include Old drafts" }));
  button(/^Approve/).focus();
  lay(filing);
  expect(document.activeElement).toBe(document.body);
  await pass(500);
  await click(button("Approve"));
  await pass(100);
  await click(button("Approve"), 2);
  expect(host.Decide).not.toHaveBeenCalled();
  await click(button("Approve"));
  expect(host.Decide).toHaveBeenCalledExactlyOnceWith({ card: filing.id, decision: "approve" });
});

test("unticked rows are sent, and with none ticked there is nothing to approve", async () => {
  const { host } = await show([filing]);
  await click(screen.getByRole("checkbox", { name: "Include everything" }));
  expect(button("Approve 0 of 3").disabled).toBe(true);
  await click(screen.getByRole("checkbox", { name: "Include Send the quarterly report" }));
  await click(button("Approve 1 of 3"));
  expect(host.Decide).toHaveBeenCalledWith({ card: filing.id, decision: "approve", skip: [0, 1] });
});

test("Enter in the note asks for changes, once there is a note", async () => {
  const { host } = await show([filing]);
  await click(button("Ask for changes"));
  const note = screen.getByRole("textbox");
  fireEvent.keyDown(note, { key: "Enter" });
  fireEvent.change(note, { target: { value: "Call it Finance." } });
  await act(async () => fireEvent.keyDown(note, { key: "Enter" }));
  expect(host.Decide).toHaveBeenCalledExactlyOnceWith({
    card: filing.id,
    decision: "request_changes",
    note: "Call it Finance.",
  });
});

test("a refused answer says why", async () => {
  await show([filing], { Decide: refusing("The card has expired.") });
  await click(button("Approve"));
  expect(screen.queryByText("The card has expired.")).not.toBeNull();
});

test("the clock starts only in view, and a touch restarts it", async () => {
  useStore.setState({ visible: false });
  const { host } = await show([filing]);
  expect(host.TouchCard).not.toHaveBeenCalled();
  await act(async () => useStore.setState({ visible: true }));
  await pass(61_000);
  expect(screen.getByRole("timer").textContent).toBe("Expires in 3:59");
  await act(async () => fireEvent.pointerDown(screen.getByText(filing.summary)));
  expect(screen.getByRole("timer").textContent).toBe("Expires in 5:00");
});

test("unseen characters are escaped wherever they stand", async () => {
  const odd = "a\u202Eb";
  const effects = [
    { kind: "move", path: `/${odd}`, to: `/${odd}/${odd}`, warnings: [odd] },
    { kind: "replace", path: "/x", diff: `--- a\n+++ b\n@@ -0,0 +1 @@\n+${odd}\n` },
    { kind: "persist", reminder: { message: odd, at: "2026-03-02T17:00:00Z" } },
  ];
  await show([{ ...filing, effects, summary: odd, quote: odd, warnings: [odd], task_folders: [`/${odd}`] }]);
  expect(document.body.textContent).not.toContain("\u202E");
  expect(screen.getAllByText("⟨U+202E⟩")).toHaveLength(10);
});

test("of 5,000 rows only those in view are rendered", async () => {
  const effects = Array.from({ length: 5000 }, (_, n) => ({ kind: "move", path: `/a/${n}`, to: `/b/${n}` }));
  await show([{ ...filing, effects }]);
  const rows = screen.getAllByRole("listitem");
  expect(rows.length).toBeLessThan(40);
  expect(rows[0].getAttribute("aria-setsize")).toBe("5001");
});

test("a restore comes from the vault", async () => {
  const effects = [{ kind: "create", path: "/a", restored: true }, filing.effects[1]];
  await show([{ ...filing, effects }]);
  expect(screen.getAllByRole("listitem").map((row) => row.textContent)).toContain("RestoreIn the vaulta");
});

test("a question sounds once, offers no approval, and takes a typed answer", async () => {
  const asking = { ...filing, effects: [], question: { text: "<b>Which?</b>", options: ["One", "Two"] } };
  const { host } = await show([asking, mixed]);
  lay({ ...asking }, mixed);
  expect(chime).toHaveBeenCalledOnce();
  expect(screen.getByRole("alert").textContent).toBe("<b>Which?</b>");
  expect(screen.queryByRole("button", { name: /Approve|Allow/ })).toBeNull();
  expect(screen.queryByText("+1 waiting")).not.toBeNull();
  const own = screen.getByRole("textbox");
  await act(async () => fireEvent.keyDown(own, { key: "Enter" }));
  fireEvent.change(own, { target: { value: " Neither " } });
  await act(async () => fireEvent.keyDown(own, { key: "Enter" }));
  expect(host.Decide).toHaveBeenCalledExactlyOnceWith({
    card: asking.id,
    decision: "answer",
    note: "Neither",
  });
});

test("a server's question is named as its own, and can be declined", async () => {
  const question = {
    text: "Pay here.",
    server: "shop",
    link: "https://pay.example/1",
    options: ["Done"],
    closed: true,
  };
  const { host } = await show([{ ...filing, effects: [], question }]);
  expect(screen.queryByRole("region", { name: "The MCP server “shop” asks" })).not.toBeNull();
  expect(screen.getByRole("link").textContent).toBe("https://pay.example/1");
  expect(screen.queryByRole("textbox")).toBeNull();
  expect(screen.queryByRole("button", { name: /Approve|Allow|decide/ })).toBeNull();
  await act(async () => fireEvent.click(screen.getByRole("button", { name: "Decline" })));
  expect(host.Decide).toHaveBeenCalledExactlyOnceWith({ card: filing.id, decision: "approve" });
});

test("a card offers to allow a server's tool for good, and says how far that goes", async () => {
  const { host } = await show([{ ...filing, tools: ["search (notes)"] }]);
  expect(screen.queryByText(/lets search \(notes\) run without a card/)).not.toBeNull();
  await act(async () => fireEvent.click(screen.getByRole("button", { name: "Always allow this tool" })));
  expect(host.Decide).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ decision: "allow_tool" }));
});

test("a card of the browser's is heard if its window is not in front", async () => {
  const focused = vi.spyOn(document, "hasFocus").mockReturnValue(true);
  const browsing = {
    ...filing,
    effects: [{ kind: "send", send: { url: "https://a.example/", channel: "browser" } }],
  };
  vi.mocked(chime).mockClear();
  await show([browsing]);
  focused.mockReturnValue(false);
  lay({ ...filing, id: "files" });
  expect(chime).not.toHaveBeenCalled();
  lay({ ...browsing, id: "again" });
  expect(chime).toHaveBeenCalledOnce();
});
