import { cleanup } from "@testing-library/react";
import { afterEach, vi } from "vitest";
import { useStore } from "@/state/store";

// jsdom lays nothing out. These sizes give a virtual list room for ten rows.
Object.defineProperties(HTMLElement.prototype, { clientHeight: { value: 280 }, offsetHeight: { value: 28 } });
window.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};

afterEach(() => {
  cleanup();
  vi.useRealTimers();
  useStore.setState(useStore.getInitialState(), true);
});
