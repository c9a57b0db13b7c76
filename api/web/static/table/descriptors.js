// The one place where the table learns which games there are.

import { everyTile } from "../labyrinth/maze.js";
import { labyrinthPresenter } from "../labyrinth/presenter.js";
import { mayagePresenter } from "../mayage/presenter.js";
import { readGame } from "../net/api.js";
import { PRINTED } from "../net/documents.js";

/** @type {Kind[]} */
export const KINDS = ["LABYRINTH", "MAYAGE"];

/** @param {Kind} kind @returns {Presenter<any>} */
export function presenterFor(kind) {
  return kind === "LABYRINTH" ? labyrinthPresenter() : mayagePresenter();
}

/** Gives a function that adds to a state what never changes, and asks for that once. @param {{id: string, code: string | null}} which */
export function boardCompleter(which) {
  /** @type {Promise<Game<Maze & Pick<Journey, "spaces">>> | undefined} */
  let asked;
  return async (/** @type {Game["state"]} */ state) => {
    if (!state) return;
    asked ??= readGame(which, `{ state ${PRINTED} }`);
    const printed = (await asked).state;
    if (state.__typename === "MayageState") state.spaces = printed.spaces;
    else {
      const prints = new Map(everyTile(printed).map((tile) => [tile.number, tile]));
      for (const tile of everyTile(state)) Object.assign(tile, prints.get(tile.number));
    }
  };
}
