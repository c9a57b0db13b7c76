// The cards that pupils are performing, from all tables, oldest first. Each is the game's own card,
// as a game master sees it.

import { command } from "../../../net/api.js";
import { watcherScene } from "../../../table/on-demand/small-board.js";
import { h } from "../../../ui/dom.js";
import { panel } from "../../../ui/widgets.js";
import { t } from "../words.js";

/** @param {import("./live-lesson.js").LiveLesson} live @returns {(lesson: TaughtLesson) => View} */
export function cardQueue(live) {
  /** The games whose verdict is on its way. @type {Set<string>} */
  const sending = new Set();

  /** @param {LessonTable} table */
  function cardView(table) {
    const { gameId, number } = table;
    const board = live.boardOf(table);
    /** @type {Scene<any>["send"]} */
    async function send(name, input) {
      if (sending.has(gameId)) return;
      sending.add(gameId);
      await command(name, { gameId, ...input }).finally(() => sending.delete(gameId));
    }
    const card = board?.presenter.draw({
      ...watcherScene(board.game),
      isGameMaster: true,
      send,
    }).overlay;
    return (
      card &&
      h(
        "li",
        { key: gameId, class: live.descriptor.slug },
        h("h3", {}, t("table", { number })),
        card,
      )
    );
  }

  return ({ cardsToPerform, tables }) => {
    const cards = cardsToPerform
      .flatMap((card) => tables.filter(({ gameId }) => gameId === card.gameId))
      .map(cardView)
      .filter(Boolean);
    const title = t("cardsToPerform", { count: cards.length });
    return [
      h("p.visually-hidden", { role: "status" }, cards.length > 0 && title),
      cards.length > 0 && panel(title, "speech", h("ol.card-queue", {}, cards)),
    ];
  };
}
