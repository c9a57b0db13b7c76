// What the server made of a sheet: its problems, its warnings and its cards.

import { h } from "../../ui/dom.js";
import { art, panel } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { pictureOf } from "../worlds.js";
import { deckOf, UMBRELLA, worldName } from "./pack-names.js";
import { withAddress } from "./pack-requests.js";
import { t } from "./sheet-words.js";

/** @param {Remark} remark */
export const wordsOf = ({ en, fr }) => (language() === "fr" ? fr : en);

/** @param {string} title @param {string} icon @param {Remark[]} remarks */
export function remarkPanel(title, icon, remarks = []) {
  return remarks.length > 0 && panel(title, icon, h("ul.entries", {}, remarks.map(remarkRow)));
}

/** @param {Remark} remark */
function remarkRow(remark) {
  const { row } = remark;
  return h(
    "li.entry",
    {},
    h("span.tag", {}, row ? t("row", { row }) : t("wholeFile")),
    h("span", {}, wordsOf(remark)),
  );
}

/** @param {DraftPicture | null} picture */
export function thumbnail(picture) {
  return (
    picture &&
    h("img.thumbnail", { loading: "lazy", src: withAddress(picture).url, alt: picture.description })
  );
}

/** @param {DraftCard} card @param {Draft} draft */
export function cardPreview(card, draft) {
  const world = draft.onlyMyCards && card.world !== UMBRELLA ? null : card.world;
  const deck = deckOf(world, draft);
  const answers = card.answerPicture ? [card.answers[0] ?? ""] : card.answers;
  return h(
    "li.card",
    { class: `world-${deck}` },
    h("header", {}, art(pictureOf(deck)), h("b", {}, worldName(world, draft.language))),
    thumbnail(card.picture),
    h("p.prompt", {}, card.question),
    h(
      "div.row",
      {},
      answers.map((text) =>
        h("span.tag.own", {}, art("check", "", t("right")), thumbnail(card.answerPicture), text),
      ),
      card.wrong.map(({ text, picture }) => h("span.tag", {}, thumbnail(picture), text)),
    ),
  );
}
