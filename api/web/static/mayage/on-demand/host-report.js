// What each seat answered in a private game of Mayage. For whoever opened the table, alone.

import { query } from "../../net/api.js";
import { DOWNLOAD } from "../../net/documents.js";
import { Refused } from "../../net/http.js";
import { bar } from "../../on-demand/charts.js";
import { h } from "../../ui/dom.js";
import { art, button, panel, save } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { t } from "./words.js";

const REPORT = `query ($id: ID!) { hostReport(gameId: $id) {
  openedAt en: seats(language: EN) { color name } fr: seats(language: FR) { color name }
  results { color skill tried passed } answers { color given outcome card { prompt solution } }
} }`;

/**
 * @typedef {{color: Color, name: string}} Pupil
 * @typedef {{color: Color, skill: string | null, tried: number, passed: number}} Result
 * @typedef {{color: Color, given: string | null, outcome: string, card: Pick<Card, "prompt" | "solution">}} Answer
 * @typedef {{openedAt: string, en: Pupil[], fr: Pupil[], results: Result[], answers: Answer[]}} Report
 */

/** @param {Game} game */
export async function report(game) {
  const found = await read(game.id);

  /** @param {string} field */
  async function download(field) {
    const document = `query ($id: ID!, $language: Language!) {
      hostReport(gameId: $id) { file: ${field}(language: $language) ${DOWNLOAD} }
    }`;
    const variables = { id: game.id, language: language().toUpperCase() };
    save((await query(document, variables)).hostReport.file);
  }

  return () => {
    if (!found) return null;
    const date = new Date(found.openedAt).toLocaleDateString(language(), { dateStyle: "long" });
    const pupils = language() === "fr" ? found.fr : found.en;
    return h(
      "div.report",
      {},
      panel(
        t("hostReport"),
        "quill",
        h("p.quiet", {}, t("reportNote", { date })),
        pupils.map((pupil) => seatReport(pupil, found, game.rules.language?.toLowerCase())),
        button(t("downloadReport"), () => download("csv"), { class: "sunny" }),
        button(t("downloadAnswers"), () => download("answersCsv"), { class: "sunny" }),
      ),
    );
  };
}

/** Only the server knows who opened the table. @param {string} id @returns {Promise<Report | null>} */
async function read(id) {
  try {
    return (await query(REPORT, { id })).hostReport;
  } catch (error) {
    if (error instanceof Refused && error.refusal.reason === "REPORT_OPENER_ONLY") return null;
    throw error;
  }
}

/** @param {Pupil} pupil @param {Report} report @param {string} [lang] Of the cards. */
function seatReport({ color, name }, { results, answers }, lang) {
  const skills = results
    .filter((result) => result.color === color)
    .map(({ skill, tried, passed }) =>
      bar(
        skill ? h("span", { lang }, skill) : t("noSkill"),
        t("outOf", { successes: passed, trials: tried }),
        passed / tried,
      ),
    );

  /** @param {string} title @param {string[]} outcomes */
  function list(title, ...outcomes) {
    const rows = answers
      .filter((answer) => answer.color === color && outcomes.includes(answer.outcome))
      .map((answer) => answerRow(answer, lang));
    return rows.length > 0 && [h("h4", {}, title), h("ul.entries", {}, rows)];
  }

  return h(
    "section.pupil",
    { class: color },
    h("h3", {}, art(`pawn-${color}`), name),
    skills.length ? h("ul.bars", {}, skills) : h("p.quiet", {}, t("noTries")),
    list(t("missedCards"), "FAILED", "TIMED_OUT"),
    list(t("unansweredCards"), "UNANSWERED"),
  );
}

/** @param {Answer} answer @param {string} [lang] */
function answerRow({ card, given, outcome }, lang) {
  const line = (/** @type {string} */ label, /** @type {string | null} */ text) =>
    text && h("small", {}, `${label} `, h("span", { lang }, text));
  return h(
    "li.entry",
    {},
    h(
      "span",
      {},
      h("b", { lang }, card.prompt),
      line(t("answerGiven"), given),
      line(t("rightAnswer"), card.solution),
    ),
    outcome === "TIMED_OUT" && art("hourglass", "", t("timedOut")),
  );
}
