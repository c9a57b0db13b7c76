// What several screens of classes share.

import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art, errorScreen, loading } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { t } from "./words.js";

export const deviceTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

/** @param {string} instant A day alone is taken as it is. @param {string} [timeZone] @param {Intl.DateTimeFormatOptions} [parts] */
export function dayName(instant, timeZone = "UTC", parts = { dateStyle: "medium" }) {
  return new Date(instant).toLocaleDateString(language(), { timeZone, ...parts });
}

/** @param {ClassPupil} pupil */
export const pupilLabel = ({ picture, name }) => [
  h("span.pupil-picture", { "aria-hidden": "true" }, picture),
  h("span.pupil-name", {}, name),
];

/** @param {string} title @param {string} back @param {string} backLabel @param {View[]} actions */
export function heading(title, back, backLabel, ...actions) {
  return h(
    "header.class-heading",
    {},
    link("button plain", back, art("back"), backLabel),
    h("h1", {}, title),
    h("div.row", {}, actions),
  );
}

/**
 * The screen of one class, for whoever teaches it.
 * @template Found @param {{answer: {class: Found | null} | null}} data @param {(found: Found) => View} view
 */
export const ifTaught = (data, view) => () => {
  if (!data.answer) return loading();
  const found = data.answer.class;
  return found
    ? view(found)
    : errorScreen(t("noSuchClass"), link("button go", "/classes", art("people"), t("myClasses")));
};

/** @param {(value: string) => unknown} set */
export const onValue = (set) => (/** @type {Event} */ event) =>
  set(/** @type {HTMLInputElement} */ (event.target).value);

/** @param {HTMLElement} element */
export const focus = (element) => element.focus();
