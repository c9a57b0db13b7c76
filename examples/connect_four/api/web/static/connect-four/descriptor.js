// Connect Four's descriptor: all that the rest of the client knows of this game.

import { choice } from "../ui/widgets.js";
import { draw } from "./board.js";
import * as selections from "./selections.js";
import { MESSAGES, t } from "./words.js";

/** @type {GameDescriptor<ConnectFourState>} */
export const connectFour = {
  kind: "CONNECT_FOUR",
  name: MESSAGES.name,
  pitch: MESSAGES.pitch,
  icon: "four-discs",
  seatCounts: [2],
  defaultOptions: () => ({ columns: 7 }),
  optionsForm,
  selections,
  presenter: () => ({ draw }),
  narrate: (_game, event, name) =>
    event.__typename === "DiscDropped" ? t("dropped", { name, column: event.column + 1 }) : "",
};

/** @returns {OptionsForm} */
function optionsForm() {
  let columns = 7;
  return {
    options: () => ({ columns }),
    view: () =>
      choice(
        t("columns"),
        [4, 5, 6, 7, 8, 9].map((count) => [count, count]),
        columns,
        (count) => {
          columns = count;
        },
      ),
  };
}
