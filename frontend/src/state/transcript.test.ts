import { expect, test } from "vitest";
import { eventsUntil, fixtures } from "@/test/fixtures";
import { emptyTranscript, fold } from "./transcript";
import { currentCitations, undoneAmong } from "./whereabouts";

const firstTask = (events) => fold(emptyTranscript, events).tasks[0];
const numbered = (...bodies) =>
  [fixtures.Event[0], ...bodies].map((body, index) => ({ task: "task-1", ...body, seq: index + 1 }));

test("a task folds into its steps, its answer and its receipt", () => {
  const task = firstTask(eventsUntil("task_finished"));
  expect(task.steps.map((step) => step.kind)).toEqual([
    "thinking",
    "call",
    "remark",
    "call",
    "call",
    "card",
    "remark",
    "refusal",
  ]);
  expect(task.steps[1].finished.verdicts).toHaveLength(8);
  expect(task.steps[5].decided.decision).toBe("approve");
  expect(task.state).toBe("completed");
  expect(task.text).toBe(task.finished.reply);
});

test("a restarted reply drops what had arrived", () => {
  expect(firstTask(eventsUntil("text_delta")).text).toBe("I will fi");
  expect(firstTask(eventsUntil("reply_restarted")).text).toBe("");
});

test("an answer that the checks refused stops being the answer", () => {
  const task = firstTask(eventsUntil("claim_refused"));
  expect(task.text).toBe("");
  expect(task.steps.at(-2)).toEqual({ kind: "remark", text: "Revenue doubled." });
});

test.each([
  ["stopped", "I moved them."],
  ["gate", ""],
  ["model", ""],
])("a task that ends as %s shows %j as its answer", (reason, text) => {
  const events = numbered(
    { type: "text_delta", text: "I moved them." },
    { type: "task_finished", state: "failed", reason },
  );
  expect(firstTask(events).text).toBe(text);
});

test("calls that share an id each get their own outcome", () => {
  const start = { type: "call_started", call: { id: "0" } };
  const end = (outcome) => ({ type: "call_finished", call: "0", outcome });
  const { steps } = firstTask(numbered(start, end("failed"), start, end("done")));
  expect(steps.map((step) => step.finished.outcome)).toEqual(["failed", "done"]);
});

test("an event of a later release is passed over", () => {
  expect(firstTask(numbered({ type: "unheard_of" }, { type: "text_delta", text: "Hi" })).text).toBe("Hi");
});

test("any order, with repeats, gives the same transcript", () => {
  const whole = fold(emptyTranscript, fixtures.Event);
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647);
  for (let round = 0; round < 50; round++) {
    const shuffled = [...fixtures.Event, ...fixtures.Event]
      .map((event) => [random(), event])
      .sort(([a], [b]) => a - b);
    expect(shuffled.reduce((transcript, [, event]) => fold(transcript, [event]), emptyTranscript)).toEqual(
      whole,
    );
  }
});

test("a citation follows its file through undo and redo", () => {
  const path = (type) => currentCitations(firstTask(eventsUntil(type)))[0].path;
  expect(path("task_finished")).toBe("/home/user/Downloads/Reports/Quarterly report.pdf");
  expect(path("task_undone")).toBe("/home/user/Downloads/Quarterly report.pdf");
  expect(path("task_redone")).toBe("/home/user/Downloads/Reports/Quarterly report.pdf");
});

test("a partial undo or redo moves only the citations and rows that it reached", () => {
  const move = (path, to) => ({ kind: "move", path, to });
  const changes = [
    move("/a", "/x/a"),
    move("/b", "/x/b"),
    { kind: "replace", path: "/c" },
    { kind: "notify" },
  ];
  const citations = [{ path: "/x/a/inside" }, { path: "/x/b" }];
  const finished = { type: "task_finished", state: "completed", citations, receipt: { changes } };
  const partly = (type, ...changes) => ({ type, standing: "partly_undone", changes });
  const story = [
    partly("task_undone", move("/x/a", "/a")),
    { type: "task_undone", standing: "undone", changes: [changes[2], move("/x/b", "/b")] },
    partly("task_redone", changes[1], changes[2]),
  ];
  const after = (steps) => {
    const task = firstTask(numbered(finished, ...story.slice(0, steps)));
    const undone = [...undoneAmong(changes, task.reversals)];
    return [currentCitations(task).map(({ path }) => path), undone.map(({ path }) => path)];
  };
  expect(after(1)).toEqual([["/a/inside", "/x/b"], ["/a"]]);
  expect(after(2)).toEqual([
    ["/a/inside", "/b"],
    ["/a", "/b", "/c"],
  ]);
  expect(after(3)).toEqual([["/a/inside", "/x/b"], ["/a"]]);
});

test("an undo or a redo that was logged without a standing was whole", () => {
  const { reversals } = firstTask(numbered({ type: "task_undone", standing: "" }, { type: "task_redone" }));
  expect(reversals.map(({ standing }) => standing)).toEqual(["undone", "applied"]);
});
