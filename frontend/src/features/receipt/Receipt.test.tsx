import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { emptyTranscript, fold } from "@/state/transcript";
import { eventsUntil } from "@/test/fixtures";
import { fakeHost, refusing } from "@/test/host";
import { Receipt } from "./Receipt";

const taskAt = (type) => fold(emptyTranscript, eventsUntil(type)).tasks[0];
const press = (name) => userEvent.click(screen.getByRole("button", { name }));

test("a change opens where it is now", async () => {
  const { host } = fakeHost();
  render(<Receipt {...taskAt("task_finished")} />);
  await press("Open Quarterly report.pdf");
  await press("Show Reports in its folder");
  expect(host.OpenPath).toHaveBeenCalledWith("/home/user/Downloads/Reports/Quarterly report.pdf");
  expect(host.ShowInFolder).toHaveBeenCalledWith("/home/user/Downloads/Reports");
});

test("a refused undo says why, and stays on offer", async () => {
  fakeHost({ Undo: refusing("notes.txt was edited since.") });
  render(<Receipt {...taskAt("task_finished")} />);
  await press("Undo");
  expect((await screen.findByRole("alert")).textContent).toBe("notes.txt was edited since.");
  expect(screen.queryByRole("button", { name: "Undo" })).not.toBeNull();
});

test("an undone task offers Redo, and nothing to open", async () => {
  const { host } = fakeHost();
  render(<Receipt {...taskAt("task_undone")} />);
  expect(screen.queryByRole("button", { name: /^Open/ })).toBeNull();
  await press("Redo");
  expect(host.Redo).toHaveBeenCalledExactlyOnceWith("task-1");
});

test.each([
  ["skipped", "7 checks passed"],
  ["failed", "1 check failed"],
])("with one check %s, the receipt says %s", (result, words) => {
  const finished = structuredClone(taskAt("task_finished").finished);
  finished.receipt.checks[0].result = result;
  render(<Receipt finished={finished} />);
  expect(screen.queryByRole("button", { name: words })).not.toBeNull();
});
