// Which games the statistics count.

import { DESCRIPTORS } from "../../table/descriptors.js";
import { h } from "../../ui/dom.js";
import { choice, field, panel, toggle } from "../../ui/widgets.js";
import { language, translate } from "../../words/index.js";
import { t } from "../words.js";
import { SWITCHES } from "./address.js";

/** The values of a filter on a boolean option. @returns {[Variant, View][]} */
export const yesOrNo = () => [
  [true, t("yes")],
  [false, t("no")],
];

/**
 * @param {StatisticsFilter} filter @param {VariantFilter[]} variantFilters Those of the chosen game.
 * @param {(changes: Partial<StatisticsFilter>) => unknown} change
 */
export function filterPanel(filter, variantFilters, change) {
  /** @type {[Kind | null, View][]} */
  const kinds = DESCRIPTORS.map(({ kind, name }) => [kind, translate(name)]);
  const variants = variantFilters.map(([name, label, values]) =>
    choice(label, [[null, t("any")], ...values], filter.variant[name] ?? null, (value) =>
      change({ variant: { ...filter.variant, [name]: value } }),
    ),
  );
  const day = (/** @type {"since" | "until"} */ name) =>
    field(t(name), {
      type: "date",
      max: "9999-12-31",
      created: (/** @type {HTMLInputElement} */ input) => {
        input.value = filter[name] ?? "";
      },
      onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        change({ [name]: target.value || null }),
    });
  return panel(
    t("filters"),
    "magnifier",
    h(
      "div.filters",
      {},
      choice(t("game"), [[null, t("any")], ...kinds], filter.kind, (kind) =>
        change({ kind, variant: {} }),
      ),
      h("div.days", {}, day("since"), day("until")),
    ),
    h("p.quiet", {}, t("daysKey", { time: midnightInUtc() })),
    variants.length > 0 && h("div.filters", { key: "variants" }, variants),
    h(
      "div.filters",
      { key: "switches" },
      SWITCHES.map((name) => toggle(t(name), filter[name], (on) => change({ [name]: on }))),
    ),
  );
}

/** By this device's clock, today. */
function midnightInUtc() {
  const midnight = new Date(new Date().setUTCHours(0, 0, 0, 0));
  return midnight.toLocaleTimeString(language(), { hour: "numeric", minute: "2-digit" });
}
