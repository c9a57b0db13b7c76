// Recomputes Mayage's draws: the rolls, the cards and their choices, and the clock's walks.

import { toHex, utf8 } from "../../fairness/bytes.js";
import { same } from "../../on-demand/fairness/audit.js";
import { dealer } from "./dealer.js";
import { MESSAGES } from "./words.js";

/** @type {CheckDraws<Journey>} */
export async function checkDraws(log, opening, dice) {
  const isNextCard = await dealer(log, dice);
  /** @type {Record<"rolls" | "neutral" | "choices" | "cards", (boolean | null)[]>} */
  const found = { rolls: [], neutral: [], choices: [], cards: [] };
  const places = new Map(opening.explorers.map(({ color, space }) => [color, space]));
  let die = 0;
  let isNeutral = false;
  for (const event of log.events) {
    if (event.__typename === "DieRolled") {
      die = event.die;
      found.rolls.push(die === 1 + dice.draw("die", found.rolls.length, 6));
    } else if (event.__typename === "ExplorerWalked") {
      const end = event.steps[event.steps.length - 1];
      if (isNeutral) {
        const ends = destinations(opening.spaces, places.get(event.color) ?? "", die);
        found.neutral.push(end === dice.choose("neutral", found.rolls.length - 1, ends));
      }
      places.set(event.color, end);
    } else if (event.__typename === "CardDrawn") {
      const { draw, choices } = event.card;
      found.cards.push(isNextCard(event.card, event.color));
      if (choices.length)
        found.choices.push(same(choices, dice.shuffle(`choices/${draw}`, byCodePoint(choices))));
    }
    if (event.__typename !== "DieRolled") isNeutral = event.__typename === "TurnTimedOut";
  }
  return [
    [MESSAGES["audit.rolls"], found.rolls],
    [MESSAGES["audit.neutral"], found.neutral],
    [MESSAGES["audit.choices"], found.choices],
    [MESSAGES["audit.cards"], found.cards],
  ];
}

/** UTF-8 sorts as code points do, which JavaScript's own UTF-16 does not. @param {string[]} texts */
function byCodePoint(texts) {
  return [...texts].sort((one, other) => (toHex(utf8(one)) < toHex(utf8(other)) ? -1 : 1));
}

/** @param {Space[]} spaces @param {string} from @param {number} die */
function destinations(spaces, from, die) {
  const byKey = Object.fromEntries(spaces.map((space) => [space.key, space]));
  /** @param {string} here @param {string} behind @param {number} left @returns {string[]} */
  const ends = (here, behind, left) =>
    byKey[here].neighbors
      .filter((next) => next !== behind)
      .flatMap((next) =>
        left === 1 ? [next] : [...(byKey[next].world ? [next] : []), ...ends(next, here, left - 1)],
      );
  return byCodePoint([...new Set(ends(from, "", die))].filter((key) => key !== from));
}
