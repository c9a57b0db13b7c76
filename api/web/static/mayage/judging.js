// The game master's side of a card: its solution, the answers so far, and the verdict.

import { nameOf, pictureOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { art, button } from "../ui/widgets.js";
import { solutionView } from "./card.js";
import { t } from "./words.js";

export function judging() {
  let verdict = { draw: 0, winners: /** @type {Color[]} */ ([]) };

  /** @param {Scene<Journey>} scene @param {Card} card */
  return ({ game, events, send }, card) => {
    if (verdict.draw !== card.draw) verdict = { draw: card.draw, winners: [] };
    const isActivity = game.state.phase === "ACTIVITY";
    const seats = game.seats.filter(
      (seat) => !seat.resigned && (isActivity || seat.color === game.state.turn),
    );
    const colors = seats.map((seat) => seat.color);
    const settle = (/** @type {Color[]} */ winners) => send("judge", { draw: card.draw, winners });

    /** @param {Color} color */
    function flip(color) {
      const others =
        game.rules.umbrellaAward === "FIRST_CORRECT"
          ? []
          : verdict.winners.filter((each) => each !== color);
      verdict.winners = verdict.winners.includes(color) ? others : [...others, color];
    }

    const rows = seats.map((seat) => {
      const { color } = seat;
      const said = answerOf(events, card, seat);
      const name = nameOf(game, color);
      return h(
        "li",
        { key: color },
        art(`pawn-${color}`),
        pictureOf(game, color),
        h("span", {}, h("small", {}, name), h("b.given", {}, said)),
        isActivity &&
          button("", () => flip(color), {
            icon: "check",
            "aria-label": `${t("right")}, ${name}`,
            "aria-pressed": String(verdict.winners.includes(color)),
          }),
      );
    });
    const verdicts = isActivity
      ? button(
          t("giveUmbrellas", { count: verdict.winners.length }),
          () => settle(verdict.winners),
          { icon: "umbrella", class: "go" },
        )
      : [
          button(t("right"), () => settle(colors), {
            icon: "check",
            class: "go",
            "data-next": true,
          }),
          button(t("notThisTime"), () => settle([])),
        ];
    return h(
      "div.judging",
      {},
      solutionView(card, game.rules.language),
      h("ul", {}, rows),
      h("div.row", {}, verdicts),
    );
  };
}

/** @param {GameEvent[]} events @param {Card} card @param {Seat} seat */
function answerOf(events, card, { color, botLevel }) {
  const given = events.find(
    (event) =>
      event.__typename === "CardAnswered" && event.draw === card.draw && event.color === color,
  );
  if (given?.__typename !== "CardAnswered")
    return card.answerKind === "PERFORMED" ? "" : t("noAnswerYet");
  // The clock answers for a seat in the command that times it out.
  const isLate = events.some(
    (event) => event.__typename === "TurnTimedOut" && event.at === given.at,
  );
  if (isLate) return t("answeredTooLate");
  if (given.answer !== null) return given.answer;
  if (botLevel && given.correct !== null) return t(given.correct ? "botWasRight" : "botWasWrong");
  return t("hasAnswered");
}
