import { edgeOf } from "./maze.js";
import { t } from "./words.js";

/** By token number. Other themes only rename them. */
export const PICTURES = /** @type {const} */ ([
  "key",
  "crown",
  "star",
  "moon",
  "gem",
  "apple",
  "fish",
  "owl",
  "flower",
  "mushroom",
  "snail",
  "boat",
]);

/** @param {Game} game @param {Token} token */
export function tokenName(game, token) {
  return game.rules.theme === "treasures" ? t(`token.${PICTURES[token.number]}`) : token.name;
}

/** @param {Cell} cell */
export const cellName = ({ row, column }) => t("cell", { row: row + 1, column: column + 1 });

/** @param {Arrow} arrow */
export const arrowName = (arrow) =>
  t(`lane.${edgeOf(arrow)}`, { number: Number(arrow.split("_")[1]) + 1 });
