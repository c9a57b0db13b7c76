// Mayage's part of the statistics page.

import { bar, number, percent, RATE, rateBar, sum } from "../../on-demand/charts.js";
import { yesOrNo } from "../../on-demand/statistics/filters.js";
import { h } from "../../ui/dom.js";
import { art, button, panel } from "../../ui/widgets.js";
import { has } from "../../words/index.js";
import { die } from "../die.js";
import { pictureOf } from "../worlds.js";
import { MESSAGES, t } from "./words.js";

const FIRST_ROWS = 6;
const MORE_ROWS = 30;
const AWARDS = /** @type {const} */ (["FIRST_CORRECT", "EVERY_CORRECT"]);

export const SELECTION = `mayage {
  die { faces chiSquare pValue }
  worlds { deck success ${RATE} }
  skills { language name: skill success ${RATE} }
  cards { language deck key name: prompt success ${RATE} }
}`;

/** @returns {VariantFilter[]} */
export const filters = () => [
  ["gameMaster", t("variant.gameMaster"), yesOrNo()],
  ["umbrellaAward", t("variant.umbrellaAward"), AWARDS.map((each) => [each, t(each)])],
  ["level", t("option.level"), [1, 2, 3].map((level) => [level, level])],
];

export function panels() {
  const skillsPanel = rankingPanel("skills", "bulb");
  const cardsPanel = rankingPanel("cards", "book");
  return (/** @type {{mayage: MayageStatistics}} */ { mayage }) => [
    diePanel(mayage.die),
    worldsPanel(mayage.worlds),
    skillsPanel(mayage.skills),
    cardsPanel(mayage.cards),
  ];
}

/** @param {MayageStatistics["die"]} rolls */
function diePanel({ faces, chiSquare, pValue }) {
  const most = Math.max(...faces);
  if (most === 0) return null;
  const rows = faces.map((count, index) => {
    const label = [die(index + 1), t("face", { face: index + 1 })];
    return bar(label, number(count), count / most, sum(faces) / faces.length / most);
  });
  const verdict =
    chiSquare === null || pValue === null
      ? t("tooFewRolls")
      : t("chiSquare", { chiSquare: number(chiSquare), chance: percent(pValue, 1) });
  return panel(t("dieFaces"), "die", h("p", {}, verdict), h("ul.bars", {}, rows));
}

/** @param {MayageStatistics["worlds"]} worlds */
function worldsPanel(worlds) {
  const rows = worlds.map(({ deck, success }) => {
    const key = `deck.${deck}`;
    return rateBar([art(pictureOf(deck)), has(MESSAGES, key) ? t(key) : deck], success);
  });
  return rows.length > 0 && panel(t("worlds"), "globe", h("ul.bars", {}, rows));
}

/** A long list of rates, of which more is shown on request. @param {"skills" | "cards"} subject @param {string} icon */
function rankingPanel(subject, icon) {
  let shown = FIRST_ROWS;
  const showMore = () => {
    shown += MORE_ROWS;
  };
  return (/** @type {SuccessRow[]} */ tried) => {
    // By the top of the interval, so that one unlucky try does not head the list.
    const rows = [...tried]
      .sort((one, other) => one.success.high - other.success.high)
      .slice(0, shown)
      .map(({ language, deck, name, key, success }) =>
        rateBar(
          [
            deck && art(pictureOf(deck)),
            h("span", { lang: language }, name ?? key),
            !deck && h("small.quiet", {}, language.toUpperCase()),
          ],
          success,
        ),
      );
    return (
      rows.length > 0 &&
      panel(
        t(subject),
        icon,
        h("p", {}, t("hardestFirst")),
        h("ul.bars", {}, rows),
        tried.length > shown && button(t("more"), showMore),
      )
    );
  };
}
