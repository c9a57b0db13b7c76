// The open reports, and the site's load.

import { h } from "../../../ui/dom.js";
import { button, panel } from "../../../ui/widgets.js";
import { number } from "../../charts.js";
import { mainPanel, reportRow, rows } from "./parts.js";
import { Reading, read } from "./requests.js";
import { t } from "./words.js";

export const QUEUE_LENGTH = 100;
const FIGURES = /** @type {const} */ ([
  "gamesInPlay",
  "openTables",
  "playersInQueue",
  "newPlayersToday",
  "replicas",
]);

/** @typedef {Record<(typeof FIGURES)[number], number> & {isOverloaded: boolean}} SiteLoad */

/** @type {ConsoleScreen} */
export function queueScreen({ queue }) {
  /** @type {Reading<SiteLoad>} */
  const load = new Reading(() => read(`load { ${FIGURES} isOverloaded }`));

  /** @param {ReportListing} report */
  function row(report) {
    const count = queue.reports.filter(({ player }) => player.id === report.player.id).length;
    return reportRow(report, count > 1 && t("timesReported", { count }));
  }

  /** @param {SiteLoad} figures */
  const glance = (figures) => [
    figures.isOverloaded && h("p.callout.warning", {}, t("overloaded")),
    h(
      "dl.site-load",
      {},
      FIGURES.map((name) =>
        h("div", {}, h("dt", {}, t(`load.${name}`)), h("dd", {}, number(figures[name]))),
      ),
    ),
    button(t("refresh"), load.reload, { icon: "turn", class: "plain" }),
  ];

  return () =>
    h(
      "div.columns",
      {},
      mainPanel(
        t("openReports"),
        "shield",
        rows(queue.reports, t("noOpenReports"), row),
        queue.reports.length === QUEUE_LENGTH && h("p.quiet", {}, t("oldestOnly")),
      ),
      panel(t("siteLoad"), "chart", load.view(glance)),
    );
}
