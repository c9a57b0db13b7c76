// Whom some tables are waiting for. A tournament's own updates do not come with each move.

import { subscribe } from "../../net/socket.js";
import { PRESENCE, TURN } from "./documents.js";

/** @typedef {Partial<Pick<Game, "waitingFor" | "deadline" | "lastChance"> & Pick<Presence, "connected">>} Turn */

export class LiveTurns {
  /** @type {Map<string, {turn: Turn, following: AbortController}>} */
  #games = new Map();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => this.follow([]));
  }

  /** @param {string} gameId @returns {Turn} */
  of(gameId) {
    return this.#games.get(gameId)?.turn ?? {};
  }

  /** Follows these games, and no others. @param {string[]} gameIds */
  follow(gameIds) {
    for (const [id, { following }] of this.#games) {
      if (gameIds.includes(id)) continue;
      following.abort();
      this.#games.delete(id);
    }
    for (const id of gameIds) if (!this.#games.has(id)) this.#add(id);
  }

  /** @param {string} id */
  #add(id) {
    const [turn, following] = [{}, new AbortController()];
    this.#games.set(id, { turn, following });
    for (const query of [TURN, PRESENCE])
      subscribe(following.signal, {
        query,
        variables: () => ({ id }),
        next: ({ game, presence }) => Object.assign(turn, game, presence),
      });
  }
}
