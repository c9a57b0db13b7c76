// Keeps the filters in the page's address, so that a reload or a link shows the same figures.

export const SWITCHES = /** @type {const} */ ([
  "includeBots",
  "includeClockMoves",
  "includeSimulated",
]);

/**
 * Leaves out whatever the page has no control for.
 * @param {URLSearchParams} given @param {Kind[]} kinds @param {(kind: Kind | null) => VariantFilter[]} filtersOf
 * @returns {StatisticsFilter}
 */
export function filterFrom(given, kinds, filtersOf) {
  const kind = kinds.find((each) => each === given.get("kind")) ?? null;
  const variant = filtersOf(kind).map(([name, , choices]) => [
    name,
    choices.find(([value]) => String(value) === given.get(name))?.[0] ?? null,
  ]);
  const [includeBots, includeClockMoves, includeSimulated] = SWITCHES.map(
    (name) => given.get(name) === "true",
  );
  return {
    kind,
    variant: Object.fromEntries(variant),
    since: dayOrNull(given.get("since")),
    until: dayOrNull(given.get("until")),
    includeBots,
    includeClockMoves,
    includeSimulated,
  };
}

/** @param {StatisticsFilter} filter */
export function keepInAddress({ variant, ...shared }) {
  const chosen = [
    ...Object.entries(shared).filter(([, value]) => value),
    ...Object.entries(variant).filter(([, value]) => value !== null),
  ];
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(chosen.map(([name, value]) => [name, `${value}`])));
  history.replaceState(history.state, "", address);
}

/** A date field takes only real days. @param {string | null} text */
function dayOrNull(text) {
  const input = Object.assign(document.createElement("input"), { type: "date", value: text ?? "" });
  return /^\d{4}-/.test(input.value) ? input.value : null;
}
