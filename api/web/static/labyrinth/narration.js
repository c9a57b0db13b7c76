// Labyrinth's events as sentences.

import { arrowName, cellName, tokenName } from "./names.js";
import { t } from "./words.js";

/** @param {Game<Maze>} game @param {GameEvent} event @param {string} name */
export function narrate(game, event, name) {
  switch (event.__typename) {
    case "TileInserted":
      return t("event.TileInserted", { name, lane: arrowName(event.arrow) });
    case "PawnMoved":
      return t("event.moved", { name, place: cellName(event.path[event.path.length - 1]) });
    case "TargetRevealed": // a secret target is not said aloud
      return event.target && !event.owner
        ? t("event.TargetRevealed", { token: tokenName(game, event.target) })
        : "";
    case "TokenWon":
      return t("event.TokenWon", { name, token: tokenName(game, event.token) });
    default:
      return "";
  }
}
