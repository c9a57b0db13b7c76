// Recomputes Labyrinth's draws: the tiles, the tokens, who starts, and the clock's pushes.

import { same } from "../../on-demand/fairness/audit.js";
import { turned } from "../maze.js";
import { MESSAGES } from "./words.js";

/** @param {number} from @param {number} count */
const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

/** @type {CheckDraws<Maze>} */
export async function checkDraws(log, opening, dice) {
  const colors = opening.pawns.map((pawn) => pawn.color);
  const laid = [...opening.tiles.flat().filter((tile) => !tile.fixed), opening.spare];
  const tiles = dice.shuffle("tiles", range(9, 17)).map((number, place) => {
    const openings = unturned(number, log.game.rules.crossroads ?? 0);
    const expected = turned({ ...laid[place], openings }, dice.draw("turns", place, 4));
    return laid[place].number === number && same(laid[place].openings, expected.openings);
  });

  const pile = dice.shuffle("tokens", range(0, 12));
  const revealed = log.events.flatMap((event) =>
    event.__typename === "TargetRevealed" ? [event.target] : [],
  );
  const tokens = opening.expert
    ? pile.map(
        (number, place) =>
          opening.pawns[place % colors.length].stack?.[Math.floor(place / colors.length)]
            ?.number === number,
      )
    : revealed.map((token, place) => token?.number === pile[place]);

  // In an unrated game the host may have named who starts, and the API does not say so.
  const first = dice.choose("first", 0, colors) === opening.turn || (log.game.rated ? false : null);
  return [
    [MESSAGES["audit.tiles"], tiles],
    [MESSAGES["audit.tokens"], tokens],
    [MESSAGES["audit.first"], [first]],
    [MESSAGES["audit.neutral"], await neutralPushes(log, opening, dice)],
  ];
}

/** @param {number} number @param {number} crossroads @returns {Direction[]} */
function unturned(number, crossroads) {
  if (number < 14) return ["NORTH", "SOUTH"];
  if (number >= 20) return ["NORTH", "EAST", "SOUTH"];
  return number >= 18 && number < 18 + crossroads
    ? ["NORTH", "EAST", "SOUTH", "WEST"]
    : ["NORTH", "EAST"];
}

/** @param {GameLog} log @param {Maze} opening @param {Dice} dice */
async function neutralPushes({ events, stateAt }, opening, dice) {
  const colors = opening.pawns.map((pawn) => pawn.color);
  const starter = opening.pawns.findIndex((pawn) => pawn.color === opening.turn);
  const results = [];
  let [rounds, lastPlace] = [0, -1];
  for (const [index, event] of events.entries()) {
    if (event.__typename !== "TileInserted") continue;
    const place = (colors.indexOf(event.color) - starter + colors.length) % colors.length;
    if (place <= lastPlace) rounds++;
    lastPlace = place;
    if (events[index - 1].__typename !== "TurnTimedOut") continue;
    /** @type {Maze} */
    const before = await stateAt(event.version - 2);
    const drawn = dice.choose(`neutral/${event.color}`, rounds, before.insertions ?? []);
    results.push(drawn.arrow === event.arrow && drawn.quarterTurns === event.quarterTurns);
  }
  return results;
}
