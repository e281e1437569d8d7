// Holds every script and style to Safari 16.4, Chrome 112 and Firefox 121: `make compat`.
//
// Those have all of Baseline 2022, so anything else is refused unless it is listed here. Before you
// list a feature, see on MDN that all three have it.

import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";

const YEAR = 2022;
const ALSO_IN_SCRIPTS = [
  "abortsignal-timeout", // Chrome before 124 gives another reason, which nothing here reads
  "aria-attribute-reflection",
  "compression-streams",
  "document-write",
  "execcommand",
  "js-modules-workers",
  "keyboard-events",
];
const ALSO_IN_STYLES = {
  allowAtRules: ["page"], // Safari before 18.2 prints with its own margins
  allowFunctions: ["color-mix", "fit-content"],
  allowProperties: ["accent-color", "outline"],
  allowSelectors: ["has"],
};

// Each rewriting keeps the lines where they are.
const rewriting = (...steps) => ({
  preprocess: (text) => [steps.reduce((done, step) => step(done), text)],
  postprocess: (messages) => messages.flat(),
});
const blank = (text) => text.replace(/./g, " ");
const withoutJinja = (text) => text.replace(/\{\{ .*? \}\}/g, "0").replace(/\{%.*?%\}/g, blank);
const stylesAlone = (html) => html.replace(/(^|<\/style>)[^]*?(<style>|$)/g, blank);
// The rule does not look into a custom property's value, so each is passed off as a color.
const withoutCustomProperties = (text) => text.replace(/(?<=[{;\s])--[\w-]+(?=\s*:)/g, "color");

const styles = {
  language: "css/css",
  plugins: { css },
  rules: { "css/use-baseline": ["error", { available: YEAR, ...ALSO_IN_STYLES }] },
};
const parserOptions = {
  project: "tsconfig.json",
  tsconfigRootDir: import.meta.dirname,
  disallowAutomaticSingleRunInference: true, // or it reads each file itself, with no rewriting
};
const byType = { preset: "type-aware" };

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/*.js"],
    languageOptions: { parser, parserOptions },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        { available: YEAR, ignoreFeatures: ALSO_IN_SCRIPTS, includeWebApis: byType, includeJsBuiltins: byType },
      ],
    },
  },
  { files: ["static_site/templates/*.js"], processor: rewriting(withoutJinja) },
  { files: ["**/*.css"], processor: rewriting(withoutCustomProperties), ...styles },
  { files: ["**/*.html"], processor: rewriting(stylesAlone, withoutJinja, withoutCustomProperties), ...styles },
];
