// Biome is the linter. Stylelint only checks that the CSS works in the oldest supported browsers,
// which are `browserslist` in package.json.

// A page works without these. Use `:focus-visible` only to hide what `:focus` shows.
const OPTIONAL = [
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "selectors.focus-visible",
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: OPTIONAL, partialImplementation: true, prefix: false } },
    ],
    // What that plugin misses. For one, it does not look inside `@keyframes`.
    "property-disallowed-list": ["translate", "rotate", "scale"],
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax", "lh", "rlh"],
    "function-disallowed-list": ["oklch", "oklab", "lch", "lab", "light-dark"],
    "declaration-property-value-disallowed-list": {
      "/^overflow/": ["clip"],
      "/^grid/": [/subgrid/],
    },
    "max-nesting-depth": 0,
  },
};
