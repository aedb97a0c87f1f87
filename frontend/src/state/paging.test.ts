import { expect, test } from "vitest";
import { fakeHost } from "@/test/host";
import { absorb, loadEarlier, reach, refreshTranscript } from "./paging";
import { useStore } from "./store";

const started = (task, seq, revises) => ({ type: "task_started", conversation: "c", task, seq, revises });
const held = () =>
  useStore
    .getState()
    .transcript.tasks.map(({ started }) => started.task)
    .join("");

/** Opens a conversation whose tasks are letters, and whose pages hold two. */
async function open(branch) {
  const state = { branch, seq: 10 };
  const Thread = ({ before, from }) => {
    const end = before ? state.branch.indexOf(before) : state.branch.length;
    const start = Math.max(
      Math.min(end - 2, state.branch.includes(from) ? state.branch.indexOf(from) : end),
      0,
    );
    return {
      seq: state.seq,
      more: start > 0,
      events: [...state.branch.slice(start, end)].map((task) => started(task, 1)),
    };
  };
  const { host } = fakeHost({ Thread });
  useStore.setState({ current: "c" });
  await refreshTranscript();
  return { host, state };
}

test("a page that is asked for twice comes once, and does not lose a task that is sought meanwhile", async () => {
  await open("abcdefgh");
  await Promise.all([loadEarlier(), loadEarlier()]);
  expect(held()).toBe("efgh");
  await Promise.all([loadEarlier(), loadEarlier("a")]);
  expect(held()).toBe("abcdefgh");
});

test("a revision replaces the tasks from its own on, and one from before the page loads the branch", async () => {
  const { state } = await open("abcd");
  absorb([started("x", 11, "d")]);
  expect(held()).toBe("cx");
  Object.assign(state, { branch: "ay", seq: 12 });
  absorb([started("y", 12, "b")]);
  expect(held()).toBe("cx");
  await refreshTranscript();
  expect(held()).toBe("ay");
  expect(useStore.getState().transcript).toMatchObject({ seq: 12, early: [] });
});

test("seeking switches the branch only for a task that is aside", async () => {
  const { host, state } = await open("abcd");
  host.ShowVersion.mockImplementation(async (task) => {
    Object.assign(state, { branch: "wxyz", seq: 11 });
    absorb([{ type: "branch_switched", conversation: "c", task, seq: 11 }]);
  });
  for (const [task, want] of [
    ["a", "abcd"],
    ["w", "wxyz"],
  ]) {
    useStore.setState({ sought: { task } });
    await reach(task);
    expect(held()).toBe(want);
  }
  expect(host.ShowVersion).toHaveBeenCalledExactlyOnceWith("w");
});
