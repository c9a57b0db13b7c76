// What the teacher's screens and the pupils' share.

import { pupilPicture } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { art } from "../../ui/widgets.js";
import { language } from "../../words/index.js";

/** @param {LessonPupil} pupil */
export const pupilLabel = (pupil) => [pupilPicture(pupil), h("span.first-name", {}, pupil.name)];

/** @param {LessonPupil[]} pupils */
export const namesOf = (pupils) =>
  new Intl.ListFormat(language()).format(pupils.map(({ name }) => name));

/** A screen that says one thing. @param {string} picture @param {string} heading @param {View[]} rest */
export const messageScreen = (picture, heading, ...rest) =>
  h("section.panel.lone", { key: picture }, art(picture, "huge"), h("h1", {}, heading), rest);

/** Lets CSS change the page's header while a screen is open. @param {string} name @param {AbortSignal} signal */
export function markPage(name, signal) {
  document.body.classList.add(name);
  signal.addEventListener("abort", () => document.body.classList.remove(name));
}
