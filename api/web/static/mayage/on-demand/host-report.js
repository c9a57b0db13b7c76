// What each seat tried, passed and missed in a private game of Mayage. For its host alone.

import { query } from "../../net/api.js";
import { DOWNLOAD } from "../../net/documents.js";
import { bar } from "../../on-demand/charts.js";
import { nameOf } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { art, button, panel, save } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { t } from "./words.js";

const REPORT = `query ($id: ID!) { hostReport(gameId: $id) {
  results { color skill tried passed } missed { color timedOut card { prompt solution } }
} }`;
const FILE = `query ($id: ID!, $language: Language!) {
  hostReport(gameId: $id) { csv(language: $language) ${DOWNLOAD} }
}`;

/** @param {Game} game */
export async function report(game) {
  /** @type {HostReport | null} */
  const found = (await query(REPORT, { id: game.id })).hostReport;

  async function download() {
    save((await query(FILE, { id: game.id, language: language().toUpperCase() })).hostReport.csv);
  }

  return () =>
    found &&
    h(
      "div.report",
      {},
      panel(
        t("report"),
        "quill",
        h("p.quiet", {}, t("reportNote")),
        game.seats.map(({ color }) => seatReport(game, color, found)),
        button(t("downloadReport"), download, { class: "sunny" }),
      ),
    );
}

/** @param {Game} game @param {Color} color @param {HostReport} report */
function seatReport(game, color, { results, missed }) {
  const lang = game.rules.language?.toLowerCase();
  const skills = results
    .filter((result) => result.color === color)
    .map(({ skill, tried, passed }) =>
      bar(
        skill ? h("span", { lang }, skill) : t("noSkill"),
        t("outOf", { successes: passed, trials: tried }),
        passed / tried,
      ),
    );
  const cards = missed
    .filter((miss) => miss.color === color)
    .map(({ card, timedOut }) =>
      h(
        "li.entry",
        {},
        h(
          "span",
          {},
          h("b", { lang }, card.prompt),
          card.solution &&
            h("small", {}, `${t("solutionIs")} `, h("span", { lang }, card.solution)),
        ),
        timedOut && art("hourglass", "", t("timedOut")),
      ),
    );
  return h(
    "section.pupil",
    { class: color },
    h("h3", {}, art(`pawn-${color}`), nameOf(game, color)),
    skills.length ? h("ul.bars", {}, skills) : h("p.quiet", {}, t("noTries")),
    cards.length > 0 && [h("h4", {}, t("missedCards")), h("ul.entries", {}, cards)],
  );
}
