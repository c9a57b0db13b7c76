// Mayage's events as sentences.

import { namesOf } from "../table/seats.js";
import { t } from "./words.js";
import { spaceName } from "./worlds.js";

/** @param {Game<Journey>} game @param {GameEvent} event @param {string} name */
export function narrate(game, event, name) {
  switch (event.__typename) {
    case "DepartureAnnounced":
    case "CardAnswered":
      return t(`event.${event.__typename}`, { name });
    case "DieRolled":
      return t("event.DieRolled", { name, die: event.die });
    case "ExplorerWalked":
      return t("event.moved", {
        name,
        place: spaceName(game.state, event.steps[event.steps.length - 1]),
      });
    case "CardDrawn":
      return event.card.prompt;
    case "ChallengeResolved":
      return `${t(event.success ? "wellDone" : "goodTry", { names: name })} ${solution(event.card)}`;
    case "ActivityResolved":
      return `${t(event.winners.length ? "wellDone" : "nobodyWon", { names: namesOf(game, event.winners) })} ${solution(event.card)}`;
    default:
      return "";
  }
}

/** @param {Card} card */
function solution(card) {
  return card.solution ? `${t("solutionIs")} ${card.solution}` : "";
}
