import { vi } from "vitest";
import { useStore } from "@/state/store";
import { fixtures } from "./fixtures";

/** Puts spies where Wails would put the host, and loads the example setup. */
export function fakeHost(methods = {}) {
  const answers = {
    Setup: () => fixtures.Setup[0],
    Conversations: () => [],
    Events: () => [],
    Thread: () => ({ seq: 0, events: [], more: false }),
    Desk: () => useStore.getState().desk,
    TouchCard: () => ({ expires: new Date(Date.now() + 300_000).toISOString() }),
    Submit: () => fixtures.Started[0],
    FindLocalServers: () => fixtures.LocalServer,
    CompleteSlash: () => [],
    ...methods,
  };
  const spies = {};
  const host = new Proxy(spies, {
    get: (_, name) => (spies[name] ??= vi.fn(async (...args) => answers[name]?.(...args))),
  });
  const listeners = {};
  const EventsOn = (name, listener) => {
    (listeners[name] ??= new Set()).add(listener);
    return () => listeners[name].delete(listener);
  };
  const wails = { EventsOn, CanResolveFilePaths: () => false };
  Object.assign(window, { go: { main: { App: host } }, runtime: wails });
  useStore.setState({ setup: fixtures.Setup[0] });
  return { host, wails, push: (event) => listeners.event.forEach((listener) => listener(event)) };
}

/** Returns a method that refuses as the host does. */
export const refusing = (message, obstacle) => () =>
  Promise.reject(JSON.stringify({ code: "conflict", message, obstacle }));
