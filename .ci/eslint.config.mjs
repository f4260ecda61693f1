// For the scripts of the HTML pages. `.ci/run` copies them and this to where the packages are installed.
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: {
      sourceType: "script",
      globals: { document: "readonly", window: "readonly", Element: "readonly", ResizeObserver: "readonly" },
    },
    rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
