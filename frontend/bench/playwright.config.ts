import { defineConfig } from "@playwright/test";
import e2e from "../playwright.config";

// The benchmarks print figures, and fail only if they cannot measure.
export default defineConfig(e2e, {
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../test-results",
  workers: 1,
  timeout: 900_000,
  use: { reducedMotion: "no-preference" },
});
