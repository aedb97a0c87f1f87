import { expect, onTestFinished, test, vi } from "vitest";
import { fakeHost } from "@/test/host";
import { composerBox } from "./focus";
import { followPresence } from "./presence";
import { useStore } from "./store";

function follow() {
  const { host, wails } = fakeHost();
  const listen = vi.spyOn(wails, "EventsOn");
  onTestFinished(followPresence());
  const send = (name, data) => listen.mock.calls.find(([heard]) => heard === name)[1](data);
  return { host, send };
}

test("a window in the tray is not visible, though its page is drawn", () => {
  const { host, send } = follow();
  send("away", true);
  expect(useStore.getState().visible).toBe(false);
  window.dispatchEvent(new Event("focus"));
  send("away", false);
  window.dispatchEvent(new Event("focus"));
  expect(useStore.getState().visible).toBe(true);
  expect(host.Focused).toHaveBeenCalledOnce();
});

test("a summons clears the way to a conversation or the composer, and otherwise leaves all as it was", async () => {
  const { send } = follow();
  composerBox.current = document.body.appendChild(document.createElement("textarea"));
  useStore.setState({ settings: "model", page: "history" });
  send("summons", {});
  expect(useStore.getState()).toMatchObject({ settings: "model", page: "history" });

  send("summons", { conversation: "c1" });
  expect(useStore.getState()).toMatchObject({ settings: undefined, page: undefined, current: "c1" });
  send("summons", { compose: true });
  await expect.poll(() => document.activeElement).toBe(composerBox.current);
  expect(useStore.getState().current).toBe("c1");
  send("summons", { new_chat: true });
  expect(useStore.getState().current).toBeUndefined();
});
