// The tables that are being played, and one game.

import { LISTING } from "../../../net/documents.js";
import { h } from "../../../ui/dom.js";
import { button } from "../../../ui/widgets.js";
import { gameReview } from "./game-review.js";
import { gameList, mainPanel, missing } from "./parts.js";
import { Reading, read } from "./requests.js";
import { t } from "./words.js";

const TABLES = 50;

/** @type {ConsoleScreen} */
export function tablesScreen() {
  /** @type {Reading<Listing[]>} */
  const tables = new Reading(() => read(`liveGames(first: ${TABLES}) { ${LISTING} }`));
  return () =>
    mainPanel(
      t("liveTables"),
      "eye",
      h("p.quiet", {}, t("liveTablesNote", { count: TABLES })),
      tables.view((games) => [
        gameList(games, t("noLiveTables")),
        button(t("refresh"), tables.reload, { icon: "turn", class: "plain" }),
      ]),
    );
}

/** @type {ConsoleScreen} */
export function gameScreen({ id, signal }) {
  const review = gameReview(id, signal);
  return () =>
    review.reading.value === null
      ? missing(t("noSuchGame"))
      : [mainPanel(t("theGame"), "die", review.details()), review.replay()];
}
