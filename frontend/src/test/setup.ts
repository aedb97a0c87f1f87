import { cleanup } from "@testing-library/react";
import { afterEach, vi } from "vitest";
import { useStore } from "@/state/store";

// jsdom lays nothing out. These sizes give a virtual list room for ten rows.
Object.defineProperty(HTMLElement.prototype, "offsetHeight", {
  get() {
    return this.tagName === "LI" ? 28 : 280;
  },
});
Object.defineProperty(HTMLElement.prototype, "offsetWidth", { value: 800 });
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
