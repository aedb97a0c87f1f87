import { vi } from "vitest";

// Test files share jsdom and the libraries, which take longer to load than most tests to run. Our own modules start afresh.
vi.resetModules();
