// What the server made of a sheet: its problems, its warnings and its cards.

import { h } from "../../ui/dom.js";
import { art, panel } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { pictureOf } from "../worlds.js";
import { t } from "./sheet-words.js";

// Both languages are asked for, so that the reader can change theirs.
const REMARK = "{ row code en: message(language: EN) fr: message(language: FR) }";
export const CONTENTS = `decks { key name } cards { key deck prompt answers choices } warnings ${REMARK}`;
export const PROBLEMS = `... on SheetProblems { problems ${REMARK} warnings ${REMARK} }`;

/**
 * @typedef {{row: number | null, code: string, en: string, fr: string}} Remark
 * @typedef {{key: string, deck: string, prompt: string, answers: string[], choices: string[]}} Written
 * @typedef {{key: string, name: string | null}} DeckName
 * @typedef {{problems?: Remark[], warnings?: Remark[], cards?: Written[], decks?: DeckName[]}} Reading
 */

/** @param {string} title @param {string} icon @param {Remark[]} remarks */
export function remarkPanel(title, icon, remarks = []) {
  return remarks.length > 0 && panel(title, icon, h("ul.entries", {}, remarks.map(remarkRow)));
}

/** @param {Remark} remark */
function remarkRow({ row, en, fr }) {
  return h(
    "li.entry",
    {},
    h("span.tag", {}, row ? t("row", { row }) : t("wholeFile")),
    h("span", {}, language() === "fr" ? fr : en),
  );
}

/** In the sheet's order, and once each, though a card may be dealt to several decks. @param {Written[]} cards */
export function asWritten(cards) {
  const once = new Map([...cards].reverse().map((card) => [card.key, card]));
  const rank = (/** @type {Written} */ card) => Number(card.key.replace(/\D/g, ""));
  return [...once.values()].sort((one, other) => rank(one) - rank(other));
}

/** @param {Written} card @param {DeckName[]} decks */
export function cardPreview({ deck, prompt, answers, choices }, decks) {
  const world = decks.find(({ key }) => key === deck)?.name;
  const wrong = choices.filter((text) => !answers.includes(text));
  return h(
    "li.card",
    { class: `world-${deck}` },
    h("header", {}, art(pictureOf(deck)), h("b", {}, world ?? t("umbrellaCard"))),
    h("p.prompt", {}, prompt),
    h(
      "div.row",
      {},
      answers.map((text) => h("span.tag.own", {}, art("check", "", t("right")), text)),
      wrong.map((text) => h("span.tag", {}, text)),
    ),
  );
}
