// How long each turn of a game took. A turn's bar leads to it in the replay.

import { h } from "../../../ui/dom.js";
import { art } from "../../../ui/widgets.js";
import { number, sum, track } from "../../charts.js";
import { t } from "./words.js";

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 120 ? `${number(seconds)}\u00a0s` : `${number(seconds / 60)}\u00a0min`;

/** @param {Color} color */
const pawn = (color) => art(`pawn-${color}`, "", t(`pawn.${color}`));

/** @param {TurnTime[]} turns @param {(version: number) => unknown} show */
export function turnTimes(turns, show) {
  if (!turns.length) return h("p.quiet", {}, t("noTurns"));
  const longest = Math.max(1, ...turns.map((turn) => turn.seconds));

  /** @param {Color} color */
  function seatRow(color) {
    const own = turns.filter((turn) => turn.color === color);
    const times = own.map((turn) => turn.seconds);
    const figures = [
      duration(sum(times) / own.length),
      duration(Math.max(...times)),
      own.filter((turn) => turn.timedOut).length,
    ];
    const cells = figures.map((figure) => h("td", {}, figure));
    return h("tr", {}, h("th", { scope: "row" }, pawn(color)), cells);
  }

  /** @param {TurnTime} turn */
  const turnRow = ({ color, version, seconds, timedOut }) =>
    h(
      "li",
      {},
      h(
        "button.turn-time",
        { type: "button", class: color, onclick: () => show(version) },
        pawn(color),
        track({ spent: seconds / longest }),
        h("b", {}, timedOut && art("hourglass", "", t("outOfTime")), duration(seconds)),
      ),
    );

  const headings = [t("seat"), t("meanTurn"), t("longestTurn"), t("timeouts")];
  return [
    h(
      "div.figures",
      {},
      h(
        "table",
        {},
        h(
          "tr",
          {},
          headings.map((heading) => h("th", { scope: "col" }, heading)),
        ),
        [...new Set(turns.map((turn) => turn.color))].map(seatRow),
      ),
    ),
    h("p.quiet", {}, t("turnsNote")),
    h("ol.scrolling", {}, turns.map(turnRow)),
  ];
}
