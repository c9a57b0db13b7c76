// A board to watch, as wide as the box that holds it.

import { h } from "../../ui/dom.js";
import { descriptorOf } from "../descriptors.js";

/** What a presenter draws for somebody who plays no seat. @param {Game} game @param {GameEvent[]} [events] @returns {Scene<any>} */
export const watcherScene = (game, events = []) => ({
  game,
  events,
  mine: [],
  acting: [],
  isGameMaster: false,
  send: async () => {},
  skip() {},
});

/** Decoration for a screen reader, so say beside it whose turn it is. @param {Game} game @param {Presenter<any>} presenter */
export const smallBoard = (game, presenter) =>
  h(
    "div.small-board",
    { class: descriptorOf(game).slug, "aria-hidden": "true" },
    presenter.draw(watcherScene(game)).board,
  );
