// The part of a game's state that never changes, such as the map of its board. Updates leave it out.

import { readGame } from "../net/api.js";

/**
 * Gives a function that adds the static part to a state. It asks the server for that part once.
 * @param {GameRef} ref @param {GameDescriptor<any>} descriptor @param {GameReader} [read]
 */
export function staticStateLoader(ref, { selections, addStaticState }, read = readGame) {
  /** @type {Promise<Game> | undefined} */
  let response;
  return async (/** @type {Game["state"]} */ state) => {
    if (!state || !addStaticState) return;
    response ??= read(ref, `{ state { ${selections.STATIC_STATE} } }`);
    addStaticState(state, (await response).state);
  };
}
