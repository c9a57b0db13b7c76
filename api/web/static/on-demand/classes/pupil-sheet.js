// One pupil's progress, on the screen or on one printed page.

import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { dayName, pupilLabel } from "./parts.js";
import { mark, skillName, weekChart } from "./progress-figures.js";
import { t } from "./words.js";

// What fits on a page.
const PRINTED_SKILLS = 45;
export const PRINTED_CARDS = 10;

/** @typedef {{className: string, period: string, timeZone: string, overrule?: (answer: RecordedAnswer, passed: boolean) => unknown}} Setting */

/** @param {PupilProgress} progress @param {Setting} setting Without `overrule`, it is for paper. */
export function pupilSheet(progress, setting) {
  const { pupil, tried, passed, unanswered, hasEnoughTries, trend } = progress;
  const isPrinted = !setting.overrule;
  const triedSkills = progress.skills.filter((skill) => skill.tried);
  const mostTried = [...triedSkills].sort((one, other) => other.tried - one.tried);
  const skills = triedSkills.filter(
    (skill) => !isPrinted || mostTried.indexOf(skill) < PRINTED_SKILLS,
  );
  const missed = progress.missed.slice(0, isPrinted ? PRINTED_CARDS : undefined);
  const accepted = progress.overruled.filter((answer) => answer.outcome === "PASSED");
  const totals = /** @type {const} */ ([
    ["tried", tried],
    ["passed", passed],
    ["unanswered", unanswered],
    ["trend", trend ? t(trend) : t("tooFew")],
  ]);
  return h(
    "article.panel.pupil-sheet",
    { key: pupil.id },
    h("h2", {}, pupilLabel(pupil)),
    h("p.quiet", {}, `${setting.className} · ${setting.period}`),
    h(
      "dl.totals",
      {},
      totals.map(([name, value]) => h("div", {}, h("dt", {}, t(name)), h("dd", {}, value))),
    ),
    !hasEnoughTries && h("p.callout.warning", {}, t("tooFewNote")),
    tried > 0 && [
      h("h3", {}, t("byWeek")),
      weekChart(progress.weeks),
      h("h3", {}, t("bySkill")),
      h(
        "ul.pupil-skills",
        {},
        skills.map((each) => h("li", {}, mark(each), h("span", {}, skillName(each.skill)))),
      ),
      h("small.quiet", {}, t("marksKey")),
    ],
    missed.length > 0 && [
      h("h3", {}, t("cardsMissed", { shown: missed.length, count: tried - passed })),
      answerList(missed, setting),
    ],
    !isPrinted &&
      accepted.length > 0 && [h("h3", {}, t("acceptedAnswers")), answerList(accepted, setting)],
  );
}

/** @param {RecordedAnswer[]} answers @param {Setting} setting */
function answerList(answers, { timeZone, overrule }) {
  const entries = answers.map((answer) => {
    const { id, at, prompt, given, solution, outcome, canBeOverruled } = answer;
    const passes = outcome !== "PASSED";
    const details = [
      dayName(at, timeZone, { day: "numeric", month: "short" }),
      given !== null && t("answered", { given }),
      solution !== null && t("solutionIs", { solution }),
    ];
    return h(
      "li.entry",
      { key: id },
      h("span", {}, h("b", {}, prompt), h("span", {}, details.filter(Boolean).join(" · "))),
      overrule &&
        canBeOverruled &&
        button(t(passes ? "countRight" : "countWrong"), () => overrule(answer, passes), {
          class: "plain",
        }),
    );
  });
  return h("ul.entries.pupil-answers", {}, entries);
}
