import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** For the scripts that the host embeds and runs in the browser's pages. ESLint is run from the repository's root. */
export default defineConfig(js.configs.recommended, typescript.configs.recommendedTypeChecked, {
  languageOptions: {
    parserOptions: { project: "tsconfig.pages.json", tsconfigRootDir: import.meta.dirname },
  },
  rules: {
    "no-undef": "off", // the type checker knows the browser's names
    "no-restricted-syntax": [
      "error",
      {
        selector: "Program > :not(ExportDefaultDeclaration)",
        message: "Only the exported function reaches the page.",
      },
    ],
  },
});
