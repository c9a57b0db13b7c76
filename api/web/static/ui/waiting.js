// What every wait shows: whom it is for, a way on and a way back.

import { h } from "./dom.js";
import { art } from "./widgets.js";

/**
 * @param {object} wait
 * @param {string} wait.whom A sentence that says who is awaited.
 * @param {View} [wait.notes] Sentences that say why, or what will happen.
 * @param {View} wait.onward Buttons that lead to a game.
 * @param {View} wait.back The button that ends the wait.
 */
export function waiting({ whom, notes, onward, back }) {
  return h(
    "div.waiting",
    {},
    h(
      "div.whom",
      { role: "status" },
      art("hourglass", "rocking"),
      h(
        "div",
        {},
        h("b", {}, whom),
        [notes].flat().map((note) => note && h("p", {}, note)),
      ),
    ),
    h("div.row", {}, onward, back),
  );
}
