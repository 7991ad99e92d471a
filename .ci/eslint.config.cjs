const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { "prefer-const": "error", "no-var": "error" } },
  { files: ["src/report/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
