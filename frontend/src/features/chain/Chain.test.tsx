import { act, fireEvent, render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { useStore } from "@/state/store";
import { emptyTranscript, fold } from "@/state/transcript";
import { eventsUntil, fixtures } from "@/test/fixtures";
import { fakeHost } from "@/test/host";
import { CallStep } from "./CallStep";
import { Chain } from "./Chain";

const taskAt = (type) => fold(emptyTranscript, eventsUntil(type)).tasks[0];

test("the steps show while a task runs, then fold into a line that leaves out the wait for a card", () => {
  const { rerender } = render(<Chain task={taskAt("card_opened")} />);
  expect(screen.getByRole("list", { name: "Steps" }).textContent).toContain("Read Quarterly report.pdf");
  rerender(<Chain task={taskAt("task_finished")} />);
  expect(screen.queryByRole("list")).toBeNull();
  expect(screen.getByRole("button").textContent).toMatch(/^Worked for 21\D+ · 3 steps · read 1 file$/);
});

test("a subtask holds its own steps, and a compaction shows even once the chain is folded", () => {
  const task = fold(emptyTranscript, eventsUntil("history_compacted")).tasks.at(-1);
  render(<Chain task={task} />);
  fireEvent.click(screen.getByRole("button", { name: /condensed earlier messages/ }));
  expect(screen.queryByText(/calls that failed/)).toBeNull();
  fireEvent.click(screen.getByRole("button", { name: /Read March/ }));
  expect(screen.getByRole("list", { name: "Steps of the subtask" }).textContent).toContain(
    "calls that failed",
  );
  fireEvent.click(screen.getByRole("button", { name: /Condensed 24 earlier messages/ }));
  expect(screen.queryByText("Always answer in French.")).not.toBeNull();
});

test("a refused call goes by its title, and gives its cause without a click", () => {
  const finished = { outcome: "refused", summary: "Call zip_extract", result: "Error: it is too large" };
  const { container } = render(<CallStep call={{ name: "zip_extract" }} finished={finished} />);
  expect(container.textContent).toBe("Unpack an archiveRefusedit is too large");
});

test("thinking can be hidden", () => {
  fakeHost();
  render(<Chain task={{ ...taskAt("task_started"), thinking: "Let me see." }} />);
  expect(screen.getByText("Let me see.")).toBeTruthy();
  const [setup] = fixtures.Setup;
  const hiding = { ...setup, preferences: { ...setup.preferences, hide_thinking: true } };
  act(() => useStore.setState({ setup: hiding }));
  expect(screen.queryByText("Let me see.")).toBeNull();
});
