// Events as sentences, for screen readers and the replay.

import { t } from "../words/index.js";
import { descriptorOf } from "./descriptors.js";
import { nameOf, namesOf } from "./seats.js";

/** @param {Game} game @param {GameEvent[]} events */
export function narrate(game, events) {
  return events.map((event) => sentence(game, event)).filter(Boolean);
}

/** @param {Game} game @param {GameEvent} event */
function sentence(game, event) {
  const name = "color" in event ? nameOf(game, event.color) : "";
  switch (event.__typename) {
    case "GameStarted":
    case "GamePaused":
    case "GameResumed":
    case "GameAborted":
    case "SeatTaken":
    case "PlayerResigned":
    case "BotTookOver":
    case "SeatMoved":
    case "TurnTimedOut":
      return t(`event.${event.__typename}`, { name });
    case "GameFinished":
      return t("event.GameFinished", { names: namesOf(game, event.winners) });
    default:
      return descriptorOf(game).narrate(game, event, name);
  }
}
