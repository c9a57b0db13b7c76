// What a player is called, on every screen.

import { t } from "../words/index.js";

/** The server's own names for its bots and for erased players have one language only. @param {Player} player */
export function playerName({ name, botLevel, isErased }) {
  if (botLevel) return t(`bot.${botLevel}`);
  return isErased ? t("formerPlayer") : name;
}
