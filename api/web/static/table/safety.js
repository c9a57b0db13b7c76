// The buttons with which a member of a table reports or blocks another.

import { readGame } from "../net/api.js";
import { SEAT } from "../net/documents.js";
import { session } from "../net/session.js";
import { h, redraw } from "../ui/dom.js";
import { showNotice } from "../ui/notices.js";
import { art, button } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { isMember, nameOf } from "./seats.js";

/** @type {{id?: string, startingSeats?: Seat[]}} */
let lastRead = {};

/** A bot may have replaced somebody who stalled or left, so the first seats are read. @param {Game} game */
function seatsOf({ id, seats, status }) {
  if (status === "OPEN" || !seats.some((seat) => seat.botLevel)) return seats;
  if (lastRead.id !== id) {
    const read = { id };
    lastRead = read;
    readGame({ id, code: null }, `{ startingSeats ${SEAT} }`)
      .then((game) => Object.assign(read, game))
      .then(redraw, redraw);
  }
  return [...(lastRead.startingSeats ?? []), ...seats];
}

/** Never the server's own bots, or anybody in a lesson. @param {Game} game @returns {Opponent[]} */
function opponentsIn(game) {
  if (game.lessonId || !isMember(game)) return [];
  const seated = seatsOf(game).filter((seat) => !seat.botLevel);
  const everybody = game.host ? [{ player: game.host }, ...seated] : seated;
  return [...new Map(everybody.map((each) => [each.player.id, each])).values()].filter(
    ({ player }) => player.id !== session()?.player.id && !player.isErased,
  );
}

const notLoaded = () => showNotice(t("notLoaded"));

/** @param {Game} game @param {Opponent[]} opponents */
const report = (game, opponents) =>
  import("../on-demand/moderation/player/reporting.js").then(
    ({ offerToReport }) => offerToReport(game, opponents),
    notLoaded,
  );

/** @param {Game} game */
export function safetyButtons(game) {
  const opponents = opponentsIn(game);
  const block = () =>
    import("../on-demand/blocks.js").then(
      ({ offerToBlock }) => offerToBlock(game, opponents),
      notLoaded,
    );
  return (
    opponents.length > 0 && [
      button(t("report"), () => report(game, opponents), { icon: "shield", class: "plain" }),
      button(t("block"), block, { icon: "no-entry", class: "plain" }),
    ]
  );
}

/** It lies over another player's seat, since a phone has the other buttons in a menu. @param {Game} game @param {Color} color */
export function seatReportButton(game, color) {
  const opponents = opponentsIn(game).filter((each) => each.color === color);
  if (!opponents.length) return null;
  const label = `${t("report")} ${nameOf(game, color)}`;
  const onclick = () => report(game, opponents);
  return h("button.report-seat", { "aria-label": label, title: label, onclick }, art("shield"));
}
