// Replaces the browser's storage before any other module loads. So the code that this page shares
// with the client finds no token and leaves no trace, whoever the visitor is.

const language = new URLSearchParams(location.search).get("lang")?.slice(0, 2).toLowerCase();

/** @type {Record<string, unknown>} */
const PRESET = { "tablee.language": language, "tablee.muted": true };

const storage = {
  getItem: (/** @type {string} */ key) => JSON.stringify(PRESET[key] ?? null),
  setItem() {},
  removeItem() {},
};

for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { value: storage });

// It would tell of a sign-in in another tab.
addEventListener("storage", (event) => event.stopImmediatePropagation());

export {};
