// A game that has ended: all its events, and its board at any of them.

import { readGame } from "../net/api.js";
import { EVENT, GAME, STATE, TABLE, TERMS } from "../net/documents.js";
import { boardCompleter } from "./presenters.js";

const EVENTS_A_PAGE = 200;
// With what the check of the dice needs.
const PAST_STATE = `{ ... ${STATE}
  ... on LabyrinthState { insertions { arrow quarterTurns } pawns { stack { number } } }
}`;
const PAST_EVENT = `{ ... ${EVENT} ... on CardDrawn { card { key numbers } } }`;
const DECKS =
  "{ state { ... on MayageState { playableCards { deck key ranges { least most } } } } }";

/** @param {{id: string, code: string | null}} which @returns {Promise<import("../fairness/audit.js").Log | null>} */
export async function readLog(which) {
  /** @type {Game | null} */
  const game = await readGame(which, `{ ... ${TERMS} ... ${TABLE} ... ${GAME} }`);
  if (!game) return null;
  const complete = boardCompleter(which);
  await complete(game.state);

  /** @type {GameEvent[]} */
  const events = [];
  while (events.length < game.version) {
    const page = await readGame(
      which,
      `{ events(afterVersion: ${events.length}, first: ${EVENTS_A_PAGE}) ${PAST_EVENT} }`,
    );
    events.push(...page.events);
  }

  /** @type {Map<number, Game["state"]>} */
  const states = new Map();
  /** @param {number} version */
  async function stateAt(version) {
    if (!states.has(version)) {
      const { state } = await readGame(which, `{ state(atVersion: ${version}) ${PAST_STATE} }`);
      await complete(state);
      states.set(version, state);
    }
    return states.get(version);
  }
  const playableCards = async () => (await readGame(which, DECKS)).state.playableCards;
  return { game, events, stateAt, playableCards };
}
