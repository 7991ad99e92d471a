const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { "prefer-const": "error", "no-var": "error" } },
  { files: ["src/report/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ignores: ["**/editor.bundle.js"] },
  {
    files: ["src/site/serve/pages/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Users' text must never be parsed as markup.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
