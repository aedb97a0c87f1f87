import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** Each folder of src imports only from those before it. */
const layers = ["bridge", "i18n", "ui", "state", "features", "app"];

function importRules(layer) {
  const above = layers.slice(layers.indexOf(layer) + 1);
  const patterns = [
    { regex: "(^|/)\\.\\./", message: "Reach another folder through @/, so that the layers can be checked." },
    { regex: "^@/features/", message: "Features do not import each other: app/ puts them together." },
    ...above.map((name) => ({ regex: `^@/${name}(/|$)`, message: `${layer}/ lies below ${name}/.` })),
  ];
  return { files: [`src/${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

const wails = ["go", "runtime", "WailsInvoke"].map((property) => ({
  property,
  message: "Only bridge/ touches Wails.",
}));

const word = "/^(?!http).*[A-Za-z]{2}/s";
const readAttribute =
  "JSXAttribute[name.name=/^(aria-(label|description|valuetext)|alt|label|placeholder|title)$/]";

export default defineConfig(
  { ignores: ["dist", "wailsjs", "test-results", "src/bridge/protocol.gen.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["src/**"],
    ignores: ["src/**/*.test.*"],
    extends: [hooks.configs.flat.recommended],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "The webview can approve cards, so no text may become markup.",
        },
        {
          selector: "MemberExpression[object.name='t']:not(:function *)",
          message: "The language can change, so read t while rendering.",
        },
        {
          selector: `JSXText[value=${word}], ${readAttribute} > Literal[value=${word}]`,
          message: "What people read comes from i18n/, in each language.",
        },
      ],
    },
  },
  {
    files: ["src/**"],
    // A worklet is served as it is written, and so has no types.
    ignores: ["src/**/*.test.*", "src/test/**", "src/**/*.worklet.js"],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ["src/**"],
    ignores: ["src/bridge/**"],
    rules: { "no-restricted-properties": ["error", ...wails] },
  },
  layers.filter((layer) => layer !== "app").map(importRules),
);
