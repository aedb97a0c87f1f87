import { fileURLToPath } from "node:url";
import tailwindcss from "@tailwindcss/vite";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";

/** KaTeX names each font in three formats. Every webview reads WOFF2, and the rest would add 800 kB. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (css, id) =>
    id.endsWith("katex.min.css") ? css.replace(/,url\([^)]+\.(?:woff|ttf)\) format\([^)]+\)/g, "") : null,
};

export default defineConfig({
  plugins: [woff2Only, tailwindcss()],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  build: {
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    // The files come out of the binary, not over a network.
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    // The packages in the bundle, for the third-party notices.
    license: { fileName: "licenses.json" },
    // "use client" in libraries concerns only server rendering.
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code !== "MODULE_LEVEL_DIRECTIVE" && warn(warning),
    },
  },
  test: {
    environment: "jsdom",
    include: ["src/**/*.test.{ts,tsx}"],
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    setupFiles: ["src/test/afresh.ts", "src/test/setup.ts"],
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 30_000,
  },
});
