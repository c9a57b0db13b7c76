// Tells a player that the host has freed their seat, or that a bot has taken it over.

import { query } from "../net/api.js";
import { session } from "../net/session.js";
import { redraw } from "../ui/dom.js";
import { loadWordsFor } from "../ui/notices.js";
import { isHost } from "./seats.js";

/**
 * Gives a function to call while drawing. It asks the server once each time that the viewer finds
 * themselves without a seat, and returns the reason as a refusal once it is known.
 * @param {string} id
 */
export function lostSeatFinder(id) {
  /** @type {Refusal | null} */
  let loss = null;
  let hasAsked = false;

  async function ask() {
    const { lostSeat } = await query("query ($id: ID!) { lostSeat(gameId: $id) }", { id });
    const found = lostSeat && { code: "NOT_FOUND", reason: lostSeat };
    if (found) await loadWordsFor(found);
    loss = found;
    redraw();
  }

  return (/** @type {Game | null} */ game, /** @type {Refusal | null} */ failure) => {
    const isWorthAsking =
      session() && (game ? mayHaveLostSeat(game) : failure?.code === "NOT_FOUND");
    if (isWorthAsking && !hasAsked) ask();
    hasAsked = Boolean(isWorthAsking);
    return isWorthAsking ? loss : null;
  };
}

/** @param {Game} game */
function mayHaveLostSeat(game) {
  if (game.myColors.length > 0 || isHost(game)) return false;
  return game.status === "OPEN" || game.seats.some((seat) => seat.botLevel);
}
