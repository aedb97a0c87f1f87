import { defineConfig } from "@playwright/test";
import e2e from "../playwright.config";

// These need real models, and so stay outside CI.
export default defineConfig(e2e, {
  testDir: ".",
  testMatch: "*.trial.ts",
  outputDir: "../test-results",
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 180_000 },
});
