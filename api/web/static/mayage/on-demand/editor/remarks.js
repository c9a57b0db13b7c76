// The problems and warnings of one card, or of the whole pack.

import { h } from "../../../ui/dom.js";
import { art } from "../../../ui/widgets.js";
import { wordsOf } from "../sheet-reading.js";
import { t } from "./words.js";

/** @param {import("./saving.js").Saving} saving @param {EditedCard} [card] */
export function remarksView({ problems, warnings }, card) {
  return h(
    "div.remarks",
    { "aria-live": "polite" },
    problems.get(card)?.map((remark) => problemLine(wordsOf(remark))),
    warnings
      .get(card)
      ?.map((remark) => h("p.remark", {}, art("bulb", "", t("warnings")), wordsOf(remark))),
  );
}

/** @param {string} text */
export const problemLine = (text) =>
  h("p.remark.problem", {}, art("no-entry", "", t("toMend")), text);
