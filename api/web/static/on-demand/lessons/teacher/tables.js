// Every table of a lesson in small: its board, its pupils, and whose turn it is.

import { smallBoard } from "../../../table/on-demand/small-board.js";
import { hasEnded } from "../../../table/seats.js";
import { h } from "../../../ui/dom.js";
import { gameAddress, link } from "../../../ui/navigation.js";
import { art } from "../../../ui/widgets.js";
import { pupilLabel } from "../parts.js";
import { t } from "../words.js";
import { answerMarks, attendanceOf, pupilButton } from "./pupils.js";

/**
 * @param {import("./live-lesson.js").LiveLesson} live @param {TaughtLesson} lesson
 * @param {{forTeacher: boolean}} audience The class is shown no answer, and not who is in trouble.
 */
export function tableGrid(live, { tables, cardsToPerform }, { forTeacher }) {
  /** @param {LessonSeat} seat */
  function seatView({ color, pupil, isBot, awaited }) {
    const pawn = art(`pawn-${color}`, "", awaited ? t("inTurn") : "");
    const attendance = pupil && !isBot && attendanceOf(live, pupil.id);
    const name = attendance
      ? pupilLabel(attendance.pupil)
      : h("span.first-name", {}, t(isBot ? "bot.EASY" : `pawn.${color}`));
    return h(
      "li.lesson-seat",
      { key: color, class: `${color} ${awaited ? "awaited" : ""}` },
      attendance && forTeacher
        ? pupilButton(live, attendance, pawn, answerMarks(attendance))
        : h("div.lesson-pupil", {}, pawn, isBot && art("robot"), name),
    );
  }

  /** @param {LessonTable} table */
  function tableView(table) {
    const { number, gameId, seats } = table;
    const board = live.boardOf(table);
    const title = t("table", { number });
    const hasCard = cardsToPerform.some((card) => card.gameId === gameId);
    return h(
      "li.lesson-table",
      { key: gameId, "data-version": board?.game.version },
      h(
        "h2",
        {},
        forTeacher ? link("", gameAddress(gameId), title) : title,
        board && hasEnded(board.game) && h("small.tag", {}, t("finished")),
        forTeacher && hasCard && h("small.tag.alert", {}, t("waitsForYou")),
      ),
      board ? smallBoard(board.game, board.presenter) : h("div.small-board"),
      h("ul", {}, seats.map(seatView)),
    );
  }

  return h("ol.lesson-tables", { "aria-label": t("tables") }, tables.map(tableView));
}
