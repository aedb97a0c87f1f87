import { expect, onTestFinished, test, vi } from "vitest";
import { restCaret } from "./caret";

test("the caret rests while the user does", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  onTestFinished(restCaret());
  const rested = [9000, 9000, 11_000, 0].map((pause) => {
    vi.advanceTimersByTime(pause);
    const resting = document.documentElement.hasAttribute("data-resting");
    document.dispatchEvent(new Event("keydown"));
    return resting;
  });
  expect(rested).toEqual([false, false, true, false]);
});
