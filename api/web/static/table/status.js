// Whose turn it is, what they should do, and their clock.

import { isStalled } from "../net/http.js";
import { serverNow } from "../net/session.js";
import { isOffline } from "../net/socket.js";
import { h } from "../ui/dom.js";
import { art } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { nameOf, pictureOf, turnOf } from "./seats.js";

const HURRY_SECONDS = 10;

/** @param {Game} game @param {Color[]} mine @param {string} instruction @param {boolean} hasWaitingCommand */
export function status(game, mine, instruction, hasWaitingCommand) {
  const turn = turnOf(game);
  if (!turn) return null;
  const isMine = mine.includes(turn);
  const warning = warningFor(game, mine, hasWaitingCommand);
  const whose =
    isMine && mine.length === 1 ? t("yourTurn") : t("turnOf", { name: nameOf(game, turn) });
  return h(
    "div.status",
    { class: `${turn} ${isMine ? "mine" : ""}` },
    art(`pawn-${turn}`, isMine && !game.paused ? "hopping" : ""),
    pictureOf(game, turn),
    h(
      "div",
      {},
      h("h1", {}, game.paused ? t("pause") : whose),
      h("p.warning", { role: "status" }, warning),
      !(warning && isCutOff()) && h("p", {}, instruction),
    ),
    game.seeded && h("small.tag.seeded", { title: t("seeded") }, t("seededTag")),
    game.deadline && clock(Date.parse(game.deadline), game.turnSeconds),
  );
}

const isCutOff = () => isOffline() || isStalled();

/** @param {Game} game @param {Color[]} mine @param {boolean} hasWaitingCommand */
function warningFor(game, mine, hasWaitingCommand) {
  if (hasWaitingCommand) return t("commandWaits");
  if (!game.deadline || !mine.length) return "";
  if (isCutOff()) return t("timeout.offline");
  const isAtStake = mine.some((color) => color === turnOf(game) && game.lastChance.includes(color));
  return isAtStake ? t("timeout.lastChance") : "";
}

/** @param {number} deadline @param {number} whole In seconds. */
function clock(deadline, whole) {
  const seconds = Math.max(0, Math.min(whole, Math.ceil((deadline - serverNow()) / 1000)));
  const minutes = Math.ceil(seconds / 60);
  const long = minutes < 100 ? `${minutes}′` : `${Math.ceil(minutes / 60)}h`;
  return h(
    "svg.clock",
    {
      viewBox: "-20 -20 40 40",
      role: "timer",
      "aria-label": t("secondsLeft", { seconds }),
      class: seconds <= HURRY_SECONDS && "hurry",
    },
    h("circle.dial", { r: 18 }),
    h("circle.left", { r: 15, pathLength: whole, "stroke-dasharray": `${seconds} ${whole}` }),
    h("text", { y: 5 }, seconds < 100 ? seconds : long),
  );
}
