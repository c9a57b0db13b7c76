// The whole class at a glance: a row for each pupil, and a column for each skill.

import { h } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { pupilLabel } from "./parts.js";
import { mark, skillName } from "./progress-figures.js";
import { t } from "./words.js";

const ROWS_UNDER_TITLES = 12; // they are then repeated, as the page scrolls them away

/** @param {PupilProgress[]} pupils In the teacher's order: nothing ranks them. @param {(pupil: ClassPupil) => unknown} open */
export function gridPanel(pupils, open) {
  /** @type {Map<string | null, number>} */
  const tries = new Map();
  for (const { skill, tried } of pupils.flatMap((pupil) => pupil.skills))
    tries.set(skill, (tries.get(skill) ?? 0) + tried);
  const skills = [...tries].sort(([, one], [, other]) => other - one).map(([skill]) => skill);
  const titles = [t("pupil"), t("allSkills"), t("unanswered"), ...skills.map(skillName)];

  /** @param {PupilProgress} progress */
  const row = (progress) =>
    h(
      "tr",
      { key: progress.pupil.id },
      h(
        "th",
        { scope: "row" },
        h(
          "button.pupil-button",
          { type: "button", onclick: () => open(progress.pupil) },
          pupilLabel(progress.pupil),
        ),
      ),
      h("td", {}, progress.tried > 0 && mark(progress)),
      h("td", {}, progress.unanswered),
      skills.map((skill) => {
        const found = progress.skills.find((each) => each.skill === skill);
        return h("td", {}, found && found.tried > 0 && mark(found));
      }),
    );

  const head = titles.map((title) => h("th", { scope: "col" }, title));
  const rows = pupils.map((progress, index) => [
    index > 0 && index % ROWS_UNDER_TITLES === 0 && h("tr.titles", { "aria-hidden": "true" }, head),
    row(progress),
  ]);
  return panel(
    t("bySkill"),
    "chart",
    h("p.quiet", {}, t("gridKey"), " ", t("marksKey")),
    h(
      "div.progress-grid",
      { role: "region", tabindex: 0, "aria-label": t("gridLabel") },
      h("table", {}, h("thead", {}, h("tr.titles", {}, head)), h("tbody", {}, rows)),
    ),
  );
}

/** @param {ClassProgress["mostMissed"]} cards */
export function mostMissedPanel(cards) {
  const entries = cards.map(({ prompt, solution, tried, missed, pupils }) =>
    h(
      "li.entry",
      {},
      h(
        "span",
        {},
        h("b", {}, prompt),
        solution && h("span", {}, t("solutionIs", { solution })),
        h("small.quiet", {}, t("missedBy", { pupils, missed, tried })),
      ),
    ),
  );
  return cards.length > 0 && panel(t("mostMissed"), "magnifier", h("ol.entries", {}, entries));
}

/** @param {PupilProgress[]} pupils @param {(progress: PupilProgress, level: number) => unknown} accept */
export function suggestionsPanel(pupils, accept) {
  const entries = pupils.flatMap((progress) => {
    const { pupil, suggestedLevel: level } = progress;
    if (level === null) return [];
    const now = pupil.level ? t("levelNumber", { level: pupil.level }) : t("anyLevel");
    return h(
      "li.entry",
      { key: pupil.id },
      h(
        "span",
        {},
        h("b", {}, `${pupil.picture} ${pupil.name}`),
        `${now} → ${t("levelNumber", { level })}`,
      ),
      button(t("accept"), () => accept(progress, level), {
        "aria-label": t("acceptLevel", { name: pupil.name, level }),
        "data-next": true,
      }),
    );
  });
  return (
    entries.length > 0 &&
    panel(
      t("suggestions"),
      "bulb",
      h("p.quiet", {}, t("suggestionsKey")),
      h("ul.entries", {}, entries),
    )
  );
}
