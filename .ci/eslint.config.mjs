import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["sim/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ignores: ["sim/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
