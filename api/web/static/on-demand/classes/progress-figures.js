// A rate of success as a mark, and week by week as a chart.

import { h } from "../../ui/dom.js";
import { percent } from "../charts.js";
import { dayName } from "./parts.js";
import { t } from "./words.js";

const [SECURE, FRAGILE] = [0.75, 0.5];
const ARROWS = { RISING: "↗", STEADY: "", FALLING: "↘" };
const WEEK_MILLISECONDS = 7 * 24 * 3600 * 1000;
const PLOT = { left: 52, top: 10, width: 386, height: 90 };

/** @param {string | null} skill */
export const skillName = (skill) => skill ?? t("otherCards");

/** With too few tries, it gives no rate and no colour. @param {AssessedProgress} progress */
export function mark({ tried, passed, hasEnoughTries, trend }) {
  const count = t("passedOf", { passed, tried });
  if (!hasEnoughTries)
    return h(
      "span.mark.few",
      {},
      h("small", {}, count),
      h("span.visually-hidden", {}, t("tooFew")),
    );
  const rate = passed / tried;
  return h(
    "span.mark",
    { class: rate >= SECURE ? "secure" : rate >= FRAGILE ? "growing" : "fragile" },
    h(
      "b",
      {},
      percent(rate),
      trend && ARROWS[trend] && h("span", { role: "img", "aria-label": t(trend) }, ARROWS[trend]),
    ),
    h("small", {}, count),
  );
}

/** @param {WeekProgress[]} all Oldest first. */
export function weekChart(all) {
  const weeks = all.filter((week) => week.tried);
  if (!weeks.length) return null;
  const [first, last] = [weeks[0], weeks[weeks.length - 1]];
  const offset = (/** @type {WeekProgress} */ week) =>
    (Date.parse(week.monday) - Date.parse(first.monday)) / WEEK_MILLISECONDS;
  const x = (/** @type {WeekProgress} */ week) =>
    PLOT.left + PLOT.width * (offset(last) ? offset(week) / offset(last) : 0.5);
  const y = (/** @type {number} */ rate) => PLOT.top + PLOT.height * (1 - rate);
  const points = weeks.map((week) => ({ cx: x(week), cy: y(week.passed / week.tried), r: 3.5 }));
  const day = (/** @type {WeekProgress} */ week) =>
    dayName(week.monday, "UTC", { day: "numeric", month: "short" });
  const inWords = weeks.map((week) => `${day(week)}: ${percent(week.passed / week.tried)}`);
  return h(
    "svg.chart.week-chart",
    { viewBox: "0 0 470 124", role: "img", "aria-label": `${t("byWeek")}. ${inWords.join(", ")}` },
    [0, 0.5, 1].map((rate) => [
      h("path.rule", { d: `M${PLOT.left} ${y(rate)}h${PLOT.width}` }),
      h("text", { x: PLOT.left - 8, y: y(rate) + 4, "text-anchor": "end" }, percent(rate)),
    ]),
    h("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    points.map((point) => h("circle", point)),
    [...new Set([first, last])].map((week) =>
      h("text", { x: x(week), y: y(0) + 18, "text-anchor": "middle" }, day(week)),
    ),
  );
}
