import { expect, onTestFinished, test, vi } from "vitest";
import { fixtures } from "@/test/fixtures";
import { fakeHost } from "@/test/host";
import { openConversation } from "./actions";
import { followPresence } from "./presence";
import { useStore } from "./store";
import { connect } from "./sync";

const page = (events) => ({ seq: events.length, events, more: false });

test("a lost push is fetched from the log", async () => {
  let log = fixtures.Event.slice(0, 2);
  const { push } = fakeHost({ Thread: () => page(log), Events: (_, after) => log.slice(after) });
  onTestFinished(connect());
  openConversation("conversation-1");
  await expect.poll(() => useStore.getState().transcript.seq).toBe(2);

  log = fixtures.Event.slice(0, 6);
  push(log[5]);
  await expect.poll(() => useStore.getState().transcript).toMatchObject({ seq: 6, early: [] });
});

test("a slow answer about one conversation stays out of the next", async () => {
  const { host } = fakeHost({
    Thread: ({ conversation }) => page(conversation === "conversation-1" ? fixtures.Event : []),
  });
  openConversation("conversation-1");
  openConversation("conversation-2");
  await vi.waitFor(() => expect(host.Thread).toHaveResolvedTimes(2));
  expect(useStore.getState().transcript.tasks).toEqual([]);
});

test("the host hears when the window is hidden", async () => {
  const { host } = fakeHost();
  onTestFinished(followPresence());
  const state = vi.spyOn(document, "visibilityState", "get").mockReturnValue("hidden");
  onTestFinished(() => state.mockRestore());
  document.dispatchEvent(new Event("visibilitychange"));
  expect(host.SetVisible).toHaveBeenLastCalledWith(false);
  await expect.poll(() => useStore.getState().visible).toBe(false);
});
