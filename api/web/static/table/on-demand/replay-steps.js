// Cuts a game's log into the steps of its replay, each with the seats as they were then.

import { descriptorOf } from "../descriptors.js";
import { narrate } from "../narration.js";

const TABLE_STEPS = [
  "GameStarted",
  "TurnTimedOut",
  "PlayerResigned",
  "BotTookOver",
  "GameFinished",
  "GameAborted",
];

/**
 * @typedef {object} ReplayStep
 * @property {number} version Of its first event.
 * @property {{event: GameEvent, seats: Seat[]}[]} moments Each event, and the seats just after it.
 */

/**
 * A step never splits a command, because the server gives a state only after a whole one. So a
 * timeout and the move that was played for it are one step.
 * @param {GameLog} log @returns {ReplayStep[]}
 */
export function replaySteps({ game, events }) {
  const { isReplayStep } = descriptorOf(game);
  const played = events.slice(events.findIndex((event) => event.__typename === "GameStarted"));
  const stopTimes = new Set(
    played
      .filter((event) => TABLE_STEPS.includes(event.__typename) || isReplayStep(event))
      .map((event) => event.at), // the events of one command share their time
  );
  /** @type {ReplayStep[]} */
  const steps = [];
  let seats = game.startingSeats ?? game.seats;
  for (const event of played) {
    if (stopTimes.delete(event.at)) steps.push({ version: event.version, moments: [] });
    seats = seatsAfter(event, seats, game.seats);
    steps[steps.length - 1].moments.push({ event, seats });
  }
  return steps;
}

/** A seat keeps its bot, or stays resigned, to the end. @param {GameEvent} event @param {Seat[]} seats @param {Seat[]} finalSeats */
function seatsAfter(event, seats, finalSeats) {
  return seats.map((seat, index) => {
    if (!("color" in event) || event.color !== seat.color) return seat;
    if (event.__typename === "PlayerResigned") return finalSeats[index];
    return event.__typename === "BotTookOver" ? { ...finalSeats[index], resigned: false } : seat;
  });
}

/** @param {Game} game @param {ReplayStep} step */
export const storyOf = (game, { moments }) =>
  moments.flatMap(({ event, seats }) => narrate({ ...game, seats }, [event]));
