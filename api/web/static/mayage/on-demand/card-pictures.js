// The pictures of a teacher's card. Each view is null if that part of the card has none.

import { h } from "../../ui/dom.js";
import { art } from "../../ui/widgets.js";
import { promptText } from "../card.js";

const ROW_EMS = 8.5;
// In a third of a phone's width, its words would be cut in two.
const LONG_CAPTION = /.{15}|\S{8}/;

/** The picture that fills its card, since on a small phone it may be too small to read. */
let enlarged = "";

/** Its description takes its place if it cannot be loaded. @param {CardPicture} picture */
function pictureView({ url, description }) {
  const onerror = (/** @type {{target: HTMLElement}} */ { target }) => {
    target.hidden = true;
  };
  return h(
    "span.picture",
    { key: url },
    h("img", { src: url, alt: description, draggable: "false", onerror }),
    h("span.described", {}, description),
  );
}

/** @param {Card} card @param {string} lang */
export function question({ pictures, solution }, lang) {
  if (!pictures) return null;
  const { picture } = pictures;
  const prompt = promptText(pictures.question, lang);
  if (!picture) return prompt;
  // With the solution in it, so that an enlarged picture does not hide the verdict.
  const shown = `${picture.url} ${solution}`;
  const onclick = () => {
    enlarged = enlarged === shown ? "" : shown;
  };
  const props = { type: "button", "aria-pressed": String(enlarged === shown), onclick };
  return h(
    "div.pictured-question",
    { lang },
    h("button.enlarger", props, pictureView(picture), art("magnifier")),
    prompt,
  );
}

/**
 * @param {Card} card @param {string | undefined} lang @param {(answer: string) => unknown} submit
 * @param {string} key @param {View} who
 */
export function choiceButtons(card, lang, submit, key, who) {
  const buttons = grid(card, lang, (choice) =>
    h(
      "button.button",
      { type: "button", onclick: () => submit(choice.text), "data-next": true },
      choiceFace(choice),
    ),
  );
  return buttons && h("div.answer.pictured-answer", { key, css: height(card) }, who, buttons);
}

/** For those who are not answering. @param {Card} card @param {string} [lang] */
export function choiceList(card, lang) {
  const items = grid(card, lang, (choice) => h("div.tag", {}, choiceFace(choice)));
  return items && h("div.pictured-answer", { css: height(card) }, items);
}

/** @param {Card} card @param {string} [lang] */
export function solution({ pictures, solution }, lang) {
  const choice = pictures?.choices.find(({ text }) => text === solution);
  if (!choice?.picture) return null;
  // The words are always beside it here, as this picture is small.
  const picture = pictureView({ url: choice.picture.url, description: "" });
  return h("b.pictured-solution", { lang }, picture, choice.text);
}

/** @param {PicturedChoice} choice */
function choiceFace({ caption, picture }) {
  const description = picture?.description === caption ? "" : (picture?.description ?? "");
  return [picture && pictureView({ ...picture, description }), caption && h("span", {}, caption)];
}

/** @param {Card} card @param {string | undefined} lang @param {(choice: PicturedChoice) => View} cell */
function grid(card, lang, cell) {
  const choices = card.pictures?.choices ?? [];
  if (!choices.some(({ picture }) => picture)) return null;
  return h(
    "div.pictured-choices",
    { lang, class: isWordy(card) ? "wordy" : `across-${columns(card)}` },
    choices.map(cell),
  );
}

/** @param {Card} card */
const isWordy = ({ pictures }) =>
  pictures?.choices.some(({ caption }) => LONG_CAPTION.test(caption ?? ""));

/** @param {Card} card */
function columns(card) {
  const { length } = card.choices;
  if (isWordy(card)) return 2;
  return length < 4 ? length : Math.ceil(Math.sqrt(length));
}

/** What the choices would like. They shrink from there until the card fits. @param {Card} card */
const height = (card) => ({
  flexBasis: `${Math.ceil(card.choices.length / columns(card)) * ROW_EMS}em`,
});
