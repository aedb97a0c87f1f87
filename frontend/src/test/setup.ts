import { cleanup, configure } from "@testing-library/react";
import { afterEach, vi } from "vitest";
import { useStore } from "@/state/store";

// jsdom lays nothing out. These sizes give a virtual list room for ten rows.
Object.defineProperties(HTMLElement.prototype, { clientHeight: { value: 280 }, offsetHeight: { value: 28 } });
HTMLElement.prototype.scrollIntoView = () => {};
Object.assign(document, { fonts: { load: async () => [] } });
window.ResizeObserver = window.IntersectionObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};

// The limit only ends a wait that hangs.
configure({ asyncUtilTimeout: 20_000 });

afterEach(() => {
  cleanup();
  vi.useRealTimers();
  useStore.setState(useStore.getInitialState(), true);
});
