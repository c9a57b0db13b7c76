// One modal dialog at a time. Safari 15.0 has no `showModal`, so this keeps the focus in it itself.

import { t } from "../words/index.js";
import { h, redraw } from "./dom.js";
import { button } from "./widgets.js";

/** @typedef {[label: string, answer: () => unknown, icon?: string]} Answer */

/** @type {{title: string, answers: Answer[], note?: string, no?: string, content?: () => View} | null} */
let asked = null;
/** What had the focus before the dialog. @type {HTMLElement | null} */
let opener = null;

/** @param {string} title @param {Answer[]} answers @param {string} [note] @param {string} [no] In place of "Cancel". */
export function ask(title, answers, note, no) {
  opener ??= /** @type {HTMLElement | null} */ (document.activeElement);
  asked = { title, answers, note, no };
  redraw();
}

/** A dialog that holds a form, which sets the focus and calls `closeDialog`. @param {string} title @param {() => View} content @param {string} [no] In place of "Cancel". */
export function askWith(title, content, no) {
  opener ??= /** @type {HTMLElement | null} */ (document.activeElement);
  asked = { title, answers: [], content, no };
  redraw();
}

/** @param {string} question @param {() => unknown} proceed */
export function confirmThen(question, proceed) {
  ask(question, [[t("yes"), proceed, "check"]]);
}

export function closeDialog() {
  opener?.focus();
  opener = null;
  asked = null;
}

export function dialogView() {
  if (!asked) return null;
  const { content } = asked;
  const created = (/** @type {HTMLElement} */ cancel) => content || cancel.focus();
  const answers = asked.answers.map(([label, answer, icon]) =>
    button(
      label,
      () => {
        closeDialog();
        return answer();
      },
      { class: "sunny", icon },
    ),
  );
  const dialog = h(
    "dialog.panel",
    { open: true, role: "dialog", "aria-modal": "true", "aria-label": asked.title },
    h("h2", {}, asked.title),
    asked.note && h("p", {}, asked.note),
    content?.(),
    h("div.row", {}, answers, button(asked.no ?? t("cancel"), closeDialog, { created })),
  );
  return h("div.backdrop", { key: asked.title, tabindex: -1, onkeydown }, dialog);
}

/** Escape closes the dialog, and Tab goes round its controls. @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key === "Escape") closeDialog();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const backdrop = /** @type {HTMLElement} */ (event.currentTarget);
  const controls = /** @type {HTMLElement[]} */ ([
    ...backdrop.querySelectorAll("a, :enabled, [role=group][tabindex]"),
  ]);
  if (event.shiftKey) controls.reverse();
  const focused = controls.indexOf(/** @type {HTMLElement} */ (event.target));
  controls[(focused + 1) % controls.length].focus();
}
