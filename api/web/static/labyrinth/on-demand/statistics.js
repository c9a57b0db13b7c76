// Labyrinth's part of the statistics page.

import { bar, figures, number, percent, sum } from "../../on-demand/charts.js";
import { yesOrNo } from "../../on-demand/statistics/filters.js";
import { h } from "../../ui/dom.js";
import { panel } from "../../ui/widgets.js";
import { arrowName, cellName } from "../names.js";
import { t } from "./words.js";

export const SELECTION = "labyrinth { arrows { arrow count } cells { cell { row column } count } }";

/** @returns {VariantFilter[]} */
export const filters = () => [
  ["expert", t("variant.expert"), yesOrNo()],
  ["crossroads", t("variant.crossroads"), [0, 1, 2].map((count) => [count, count])],
  ["allowReversal", t("variant.allowReversal"), yesOrNo()],
];

export function panels() {
  return (/** @type {{labyrinth: LabyrinthStatistics}} */ { labyrinth }) => [
    arrowsPanel(labyrinth.arrows),
    cellsPanel(labyrinth.cells),
  ];
}

/** @param {LabyrinthStatistics["arrows"]} arrows */
function arrowsPanel(arrows) {
  const most = Math.max(...arrows.map(({ count }) => count));
  const rows = arrows.map(({ arrow, count }) => bar(arrowName(arrow), number(count), count / most));
  return most > 0 && panel(t("arrows"), "key", h("ul.bars.lanes", {}, rows));
}

/** @param {LabyrinthStatistics["cells"]} cells */
function cellsPanel(cells) {
  if (!cells.some(({ count }) => count > 0)) return null;
  return panel(
    t("cells"),
    "pawn-GREEN",
    h("p", {}, t("cellsKey")),
    heatMap(t("cells"), cells),
    figures(
      [t("cells"), t("stops")],
      cells.map(({ cell, count }) => [cellName(cell), count]),
    ),
  );
}

/** @param {string} title @param {{cell: Cell, count: number}[]} cells Not all zero. */
function heatMap(title, cells) {
  const counts = cells.map(({ count }) => count);
  const squares = cells.map(({ cell, count }) =>
    h(
      "g",
      { transform: `translate(${cell.column * 56} ${cell.row * 56})` },
      h("rect.heat", {
        x: 2,
        y: 2,
        width: 52,
        height: 52,
        rx: 8,
        "fill-opacity": count / Math.max(...counts),
      }),
      h("text", { x: 28, y: 32, "text-anchor": "middle" }, percent(count / sum(counts), 1)),
    ),
  );
  return h("svg.chart.map", { viewBox: "0 0 280 280", role: "img", "aria-label": title }, squares);
}
