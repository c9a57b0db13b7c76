// Biome is the linter. ESLint only checks that the client runs in the oldest supported browsers,
// which are `browserslist` in package.json.

import parser from "@typescript-eslint/parser";
import esX from "eslint-plugin-es-x";
import browserSupport from "./scripts/eslint-browser-support.mjs";

// What Safari 15.0 has of the editions after ES2021.
const ALLOWED = [
  "class-fields",
  "class-instance-fields",
  "class-private-fields",
  "class-private-methods",
  "class-static-fields",
  "error-cause",
];
// These are also refused on a value whose type is `any`, such as a response.
const NEVER_CALLED = ["at", "findlast-findlastindex", "toreversed", "tosorted", "tospliced"];

export default [
  esX.configs["flat/restrict-to-es2021"],
  {
    files: ["api/web/**/*.js"],
    languageOptions: { parser, parserOptions: { project: "tsconfig.json" } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    plugins: { browsers: { rules: { support: browserSupport } } },
    rules: {
      "browsers/support": "error",
      "es-x/no-regexp-lookbehind-assertions": "error", // ES2018, but new in Safari 16.4
      ...Object.fromEntries(ALLOWED.map((name) => [`es-x/no-${name}`, "off"])),
      ...Object.fromEntries(
        NEVER_CALLED.map((name) => [
          `es-x/no-array-prototype-${name}`,
          ["error", { aggressive: true }],
        ]),
      ),
      "no-restricted-syntax": [
        "error",
        {
          selector: "CallExpression[callee.name='h'] Property[key.name=/^(inert|popover)$/]",
          message: "Safari 15.0 ignores this attribute.",
        },
      ],
    },
  },
  { ...esX.configs["flat/restrict-to-es5"], files: ["api/web/static/failure.js"] },
];
