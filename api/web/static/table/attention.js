// Keeps a player with their game: a sound and a title when it waits for them, and a screen that
// stays on.

import { play } from "../ui/sound.js";
import { setReminder } from "../ui/title.js";
import { keepScreenOn } from "../ui/wake-lock.js";
import { t } from "../words/index.js";

/**
 * Returns the function to call with the game at each redraw.
 * @param {boolean} isWatchOnly @param {AbortSignal} signal
 */
export function holdAttention(isWatchOnly, signal) {
  /** @type {Color[]} */
  let awaitedBefore = [];

  /** @param {Game | null} game */
  function follow(game) {
    const isInPlay = game?.status === "PLAYING" && !game.paused;
    const awaited =
      isInPlay && !isWatchOnly
        ? game.myColors.filter((color) => game.waitingFor.includes(color))
        : [];
    if (awaited.some((color) => !awaitedBefore.includes(color))) play("turn");
    awaitedBefore = awaited;
    setReminder(awaited.length > 0 ? t("yourTurn") : "");
    keepScreenOn(isInPlay);
  }

  signal.addEventListener("abort", () => follow(null));
  return follow;
}
