// Reads a game that has ended: all its events, and its state at any version.

import { readGame } from "../../net/api.js";
import { eventFields, gameFields, SEAT, TABLE } from "../../net/documents.js";
import { descriptorOf, isKnown, SETTINGS } from "../descriptors.js";
import { staticStateLoader } from "../static-state.js";

const EVENTS_A_PAGE = 200;

/** @param {GameRef} ref @param {GameReader} [read] @returns {Promise<GameLog | null>} Null if the viewer may not see it. */
export async function readLog(ref, read = readGame) {
  const progress = gameFields({ STATE: "" }); // `stateAt` reads the states
  /** @type {Game | null} */
  const game = await read(
    ref,
    `{ ... ${SETTINGS} ... ${TABLE} ... ${progress} startingSeats ${SEAT} }`,
  );
  if (!game || !isKnown(game)) return null;
  const descriptor = descriptorOf(game);
  const { selections } = descriptor;
  const { STATE, REPLAY_STATE = "", REPLAY_EVENTS = "" } = selections;
  const addStaticState = staticStateLoader(ref, descriptor, read);

  /** @type {GameEvent[]} */
  const events = [];
  while (events.length < game.version) {
    const field = `events(afterVersion: ${events.length}, first: ${EVENTS_A_PAGE})`;
    const fields = `{ ... ${eventFields(selections)} ${REPLAY_EVENTS} }`;
    events.push(...(await read(ref, `{ ${field} ${fields} }`)).events);
  }

  /** @type {Map<number, Game["state"]>} */
  const states = new Map();
  /** @param {number} version */
  async function stateAt(version) {
    if (!states.has(version)) {
      const fields = `{ __typename ${STATE} ${REPLAY_STATE} }`;
      const { state } = await read(ref, `{ state(atVersion: ${version}) ${fields} }`);
      await addStaticState(state);
      states.set(version, state);
    }
    return states.get(version);
  }
  return { ref, game, events, stateAt };
}
