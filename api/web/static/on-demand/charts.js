// Charts. Every figure that is drawn is also there as text.

import { h } from "../ui/dom.js";
import { language } from "../words/index.js";
import { t } from "./words.js";

/** The GraphQL selection of a `Rate`. */
export const RATE = "{ trials successes rate low high }";

const MOST_COLUMNS = 24;
const PLOT = { left: 36, top: 8, width: 280, height: 120 };

/** @param {number} value */
export const number = (value) => value.toLocaleString(language(), { maximumFractionDigits: 1 });

/** @param {number} share */
export const percent = (share, maximumFractionDigits = 0) =>
  share.toLocaleString(language(), { style: "percent", maximumFractionDigits });

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number} share */
const across = (share) => `${100 * share}%`;

/** A stacked horizontal bar. @param {Record<string, number>} shares Each part's share of the width, by CSS class. @param {View[]} marks */
export function track(shares, ...marks) {
  const parts = Object.entries(shares).map(([name, share], index) => {
    const x = across(sum(Object.values(shares).slice(0, index)));
    return h("rect", { class: name, x, y: 2, width: across(share), height: 16, rx: 4 });
  });
  return h(
    "svg.track",
    { "aria-hidden": "true" },
    h("rect.groove", { y: 2, width: "100%", height: 16, rx: 4 }),
    parts,
    marks,
  );
}

/** @param {number} share @param {number} reach */
const upright = (share, reach) => ({
  x1: across(share),
  x2: across(share),
  y1: 10 - reach,
  y2: 10 + reach,
});

/** @param {number} [share] */
const expectation = (share) => share !== undefined && h("line.expected", upright(share, 12));

/** @param {View} label @param {string} value @param {number} share @param {number} [expected] */
export function bar(label, value, share, expected) {
  return h(
    "li.bar",
    {},
    h("span", {}, label),
    h("b", {}, value),
    track({ filled: share }, expectation(expected)),
  );
}

/** A rate with its confidence interval. @param {View} label @param {Rate} rate @param {number} [expected] */
export function rateBar(label, { rate, low, high, successes, trials }, expected) {
  const count = t("outOf", { successes: number(successes), trials: number(trials) });
  return h(
    "li.bar",
    {},
    h("span", {}, label),
    h("b", {}, percent(rate ?? 0)),
    track(
      { filled: rate ?? 0 },
      expectation(expected),
      h(
        "g.interval",
        {},
        h("line", { x1: across(low), x2: across(high), y1: 10, y2: 10 }),
        [low, high].map((end) => h("line", upright(end, 5))),
      ),
    ),
    h("small.quiet", {}, `${count}, ${t("interval", { low: percent(low), high: percent(high) })}`),
  );
}

/** @param {string[]} headings @param {[string, number][]} rows */
export function figures(headings, rows) {
  const lines = rows.map(([name, value]) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, number(value))),
  );
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  return h(
    "details.figures",
    {},
    h("summary", {}, t("figures")),
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, lines)),
  );
}

/** Columns of equal width that cover the values. @param {Length["histogram"]} bars */
function binned(bars) {
  const [least, most] = [bars[0].value, bars[bars.length - 1].value];
  const width = Math.ceil((most - least + 1) / MOST_COLUMNS);
  return Array.from({ length: Math.floor((most - least) / width) + 1 }, (_, index) => {
    const from = least + index * width;
    const inside = bars.filter(({ value }) => value >= from && value < from + width);
    const name = width > 1 ? `${from}–${from + width - 1}` : String(from);
    return { from, name, games: sum(inside.map(({ games }) => games)) };
  });
}

/** @param {string} title @param {Length["histogram"]} bars At least one. */
export function histogram(title, bars) {
  const bins = binned(bars);
  const ceiling = 2 * Math.ceil(Math.max(...bins.map(({ games }) => games)) / 2);
  const step = PLOT.width / Math.max(bins.length, 5);
  const level = (/** @type {number} */ games) => PLOT.top + PLOT.height * (1 - games / ceiling);
  const grid = [0, ceiling / 2, ceiling].map((games) => [
    h("path.rule", { d: `M${PLOT.left} ${level(games)}h${PLOT.width}` }),
    h(
      "text",
      { x: PLOT.left - 4, y: level(games) + 4, "text-anchor": "end" },
      games.toLocaleString(language(), { notation: "compact" }),
    ),
  ]);
  const columns = bins.map(({ from, games }, index) => {
    const [x, y] = [PLOT.left + index * step, level(games)];
    return [
      h("rect.filled", { x: x + 1, y, width: step - 2, height: level(0) - y, rx: 2 }),
      index % Math.ceil(bins.length / 8) === 0 &&
        h("text", { x: x + step / 2, y: level(0) + 16, "text-anchor": "middle" }, from),
    ];
  });
  return [
    h("svg.chart", { viewBox: "0 0 324 150", role: "img", "aria-label": title }, grid, columns),
    figures(
      [title, t("games")],
      bins.map(({ name, games }) => [name, games]),
    ),
  ];
}
