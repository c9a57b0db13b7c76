// One panel for each question that the statistics answer. One without data is not drawn.

import { h } from "../../ui/dom.js";
import { panel } from "../../ui/widgets.js";
import { histogram, number, rateBar } from "../charts.js";
import { t } from "../words.js";

const COUNTS = /** @type {const} */ (["started", "finished", "finishedByResignation", "abandoned"]);

/** @param {Statistics["games"]} games */
export function gameCounts(games) {
  const tiles = COUNTS.map((name) =>
    h("div", {}, h("dt", {}, t(`games.${name}`)), h("dd", {}, number(games[name]))),
  );
  return h("dl.totals", {}, tiles);
}

/** @param {"turns" | "minutes"} unit @param {Length} length */
export function lengthPanel(unit, { games, mean, interpolatedMedian: median, histogram: bars }) {
  if (mean === null || median === null) return null;
  return panel(
    t(unit),
    unit === "turns" ? "turn" : "hourglass",
    h("p", {}, t("middle", { mean: number(mean), median: number(median), games: number(games) })),
    histogram(t(unit), bars),
    h("small.quiet", {}, t(`${unit}Key`)),
  );
}

/** @param {Statistics["winsByPosition"]} positions */
export function positionsPanel(positions) {
  const tables = [...new Set(positions.map(({ tableSize }) => tableSize))].map((size) => {
    const rows = positions
      .filter(({ tableSize }) => tableSize === size)
      .map(({ position, wins }) => rateBar(t("position", { position }), wins, 1 / size));
    return [h("h3", {}, t("tableOf", { size })), h("ul.bars", {}, rows)];
  });
  return tables.length > 0 && panel(t("positions"), "flag", h("p", {}, t("positionsKey")), tables);
}
