import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { createRef } from "react";
import { expect, onTestFinished, test } from "vitest";
import { showPage, useStore } from "@/state/store";
import { connect } from "@/state/sync";
import { eventsUntil, fixtures } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { revised } from "@/test/previews";
import { History } from "./History";

const [entry] = fixtures.History[0].entries;
const press = async (name) => userEvent.click(await screen.findByRole("button", { name }));

function open(entries, methods) {
  const fake = fakeHost({
    History: (offset, limit) => ({
      entries: entries.slice(offset, offset + limit),
      more: offset + limit < entries.length,
    }),
    ...methods,
  });
  showPage("history");
  render(<History titleRef={createRef()} />);
  return fake;
}

test("an empty history says what it is for", async () => {
  open([]);
  expect(await screen.findByText("Nothing has been changed yet")).not.toBeNull();
});

test("the pages hold every task once", async () => {
  open(Array.from({ length: 22 }, (_, n) => ({ ...entry, task: `t${n}`, request: `Job ${n}` })));
  expect(await screen.findAllByRole("article")).toHaveLength(20);
  await press("Older");
  await screen.findByText("Tasks 21–22");
  expect(screen.getAllByRole("heading", { level: 2 }).map((h) => h.textContent)).toEqual([
    "Job 20",
    "Job 21",
  ]);
  expect(screen.getByRole("button", { name: "Older" }).disabled).toBe(true);
  await press("Newer");
  expect(await screen.findByText("Job 0")).not.toBeNull();
});

test("changes are fetched on demand, and thousands are a few rows", async () => {
  const changes = Array.from({ length: 5000 }, (_, n) => ({ kind: "trash", path: `/${n}` }));
  const { host } = open([entry], { Changes: () => changes });
  await screen.findByRole("article");
  expect(host.Changes).not.toHaveBeenCalled();
  await press(entry.summary);
  await press("Show all 5,000");
  expect(screen.getAllByRole("listitem").length).toBeLessThan(50);
});

test("an undo from elsewhere shows at once", async () => {
  const entries = [entry];
  const { push } = open(entries);
  onTestFinished(connect());
  await screen.findByRole("button", { name: "Undo" });
  entries[0] = { ...entry, standing: "undone" };
  push(eventsUntil("task_undone").at(-1));
  expect(await screen.findByRole("button", { name: "Redo" })).not.toBeNull();
});

test("an undo of the rest shows what it kept", async () => {
  const entries = [{ ...entry, task: "task-1" }];
  const [partly] = fixtures.Reversal;
  const log = eventsUntil("task_undone");
  open(entries, {
    Undo: refusing("No.", fixtures.Error[0].obstacle),
    UndoRest() {
      entries[0] = { ...entries[0], standing: "partly_undone" };
      return partly;
    },
    Changes: () => [],
    Reversals: () => [{ ...log.at(-1), ...partly }],
  });
  await press("Undo");
  await press("Undo the rest");
  expect((await screen.findByRole("list", { name: "Kept as it is" })).textContent).toContain("shopping.txt");
  expect(screen.queryByText("Partly undone")).not.toBeNull();
});

test("while a task runs in its chat, an entry only leads there", async () => {
  open([{ ...entry, live: true }]);
  expect((await screen.findByRole("button", { name: "Undo" })).disabled).toBe(true);
  await press("View chat");
  expect(useStore.getState()).toMatchObject({ current: "c1", sought: { task: "t1" }, page: undefined });
});

test("a replaced document shows what its card did", async () => {
  const change = { kind: "replace", path: "/a/lease.docx", digest: "ab" };
  const { host } = open([{ ...entry, standing: "applied" }], {
    Changes: () => [change],
    CardPreview: () => revised,
  });
  await press(entry.summary);
  await press("See what changed in lease.docx");
  expect((await screen.findByRole("insertion")).textContent).toBe("45");
  expect(host.CardPreview).toHaveBeenCalledWith(entry.task, change);
});
