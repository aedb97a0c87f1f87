import { act, renderHook } from "@testing-library/react";
import { expect, test } from "vitest";
import { useStore } from "@/state/store";
import { emptyTranscript } from "@/state/transcript";
import { useStretch } from "./useStretch";

/** Makes the transcript hold the tasks numbered first to last. */
function hold(first, last, sought) {
  const tasks = Array.from({ length: last - first + 1 }, (_, n) => ({ started: { task: `${first + n}` } }));
  act(() => useStore.setState({ transcript: { ...emptyTranscript, tasks }, sought }));
}

test("however much the transcript holds, only a stretch is drawn", () => {
  const { result } = renderHook(useStretch);
  const drawn = () => [0, -1].map((at) => Number(result.current.tasks.at(at).started.task));
  hold(991, 1000);
  hold(991, 1001);
  expect(drawn()).toEqual([991, 1001]);
  hold(1, 1001);
  expect(drawn()).toEqual([991, 1001]);
  act(result.current.showEarlier);
  expect(drawn()).toEqual([981, 1001]);
  hold(1, 1001, { task: "50" });
  expect(drawn()).toEqual([48, 59]);
  act(result.current.showLater);
  expect(drawn()).toEqual([48, 69]);
  act(result.current.showLatest);
  expect(drawn()).toEqual([992, 1001]);
  // Another version of a task may have a long branch after it.
  hold(1, 2000, { task: "1000" });
  expect(drawn()).toEqual([992, 1009]);
});
