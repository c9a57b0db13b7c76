// One class: the way to its lessons and its progress, its pupils and its teachers.

import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art, panel } from "../../ui/widgets.js";
import { dayName, heading, ifTaught } from "./parts.js";
import { pupilsPanel } from "./pupils.js";
import { change, viewersData } from "./requests.js";
import { colleaguesPanel, settingsPanel } from "./settings.js";
import { t } from "./words.js";

const CLASS = `query ($id: ID!) {
  class(id: $id) {
    id name timeZone isMine lastUsedAt
    owner { id name } colleagues { login player { id name } } pupils { id name picture level }
  }
  lessons(classId: $id, first: 5) { id number status openedAt }
  pupilPictures
}`;

/** @typedef {{id: string, number: number, status: string, openedAt: string}} PastLesson */

/** @param {string} id @param {AbortSignal} signal */
export async function classPage(id, signal) {
  const data = await viewersData(CLASS, () => ({ id }), signal);

  /** Reads the class again even after a refusal, as a colleague may have changed it. @type {typeof change} */
  const apply = (name, values) => change(name, values).finally(data.reload);

  return ifTaught(data, (/** @type {SchoolClass} */ found) => {
    /** @type {PastLesson[]} */
    const lessons = data.answer.lessons;
    const open = lessons.find((lesson) => lesson.status !== "ENDED");
    const past = lessons.filter((lesson) => lesson !== open);
    return h(
      "div.home.classes",
      {},
      heading(
        found.name,
        "/classes",
        t("myClasses"),
        open
          ? link("button go big", `/lessons/${open.id}`, art("play"), t("backToLesson"))
          : found.pupils.length > 0 &&
              link("button go big", `/lessons/new?class=${id}`, art("play"), t("startLesson")),
        link("button big", `/classes/${id}/progress`, art("chart"), t("progress")),
      ),
      pupilsPanel(found, data.answer.pupilPictures, apply),
      h(
        "div.columns",
        {},
        past.length > 0 && pastLessons(past, found.timeZone),
        colleaguesPanel(found, apply),
        settingsPanel(found, apply),
      ),
    );
  });
}

/** @param {PastLesson[]} lessons @param {string} timeZone */
function pastLessons(lessons, timeZone) {
  const entries = lessons.map(({ id, number, openedAt }) =>
    h(
      "li",
      { key: id },
      link(
        "entry",
        `/lessons/${id}`,
        h("span", {}, h("b", {}, t("lessonNumber", { number }))),
        h("span.tag", {}, dayName(openedAt, timeZone)),
      ),
    ),
  );
  return panel(t("pastLessons"), "book", h("ul.entries", {}, entries));
}
