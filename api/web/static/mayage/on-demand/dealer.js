// Recomputes which cards a game drew, as docs/fairness.md says.

import { readGame } from "../../net/api.js";
import { same } from "../../on-demand/fairness/audit.js";

/** @typedef {{deck: string, key: string, weight: number, ranges: {least: number, most: number}[]}} Playable */

/**
 * Gives a function that checks each card and its numbers, in the order drawn. Its result is null
 * if the viewer may not know which cards were playable.
 * @param {GameLog} log @param {Dice} dice
 * @returns {Promise<(card: Card, turn: Color) => boolean | null>}
 */
export async function dealer({ ref, game }, dice) {
  const hasTopic = Boolean(game.rules.worldNames?.length || game.rules.skillNames?.length);
  const ofTheTable = await readPlayable(ref);
  /** In a lesson, each seat has cards of its own level. @type {Map<Color, Playable[] | null>} */
  const ofSeats = new Map();
  if (ofTheTable && (await readGame(ref, "{ lessonId }")).lessonId) {
    for (const { color } of game.seats) ofSeats.set(color, await readPlayable(ref, color));
  }
  /** @type {Map<string, Set<string>>} */
  const piles = new Map();
  const nameOf = (/** @type {Playable} */ { deck, key }) => `${deck}/${key}`;

  return ({ deck, fromDeck, draw, key, numbers }, turn) => {
    const listed = (deck !== "umbrella" && ofSeats.get(turn)) || ofTheTable;
    if (!listed) return null;
    const playable = hasTopic ? listed : listed.filter((card) => card.deck === deck);
    const pile = hasTopic ? "topic" : deck;
    const discards = piles.get(pile) ?? new Set();
    if (playable.every((card) => discards.has(nameOf(card)))) discards.clear();
    const chances = playable
      .filter((card) => !discards.has(nameOf(card)))
      .flatMap((card) => Array.from({ length: card.weight }, () => card));
    if (!chances.length) return false;
    const card = chances[dice.draw("card", draw - 1, chances.length)];
    piles.set(pile, discards.add(nameOf(card)));
    const drawn = card.ranges.map(
      ({ least, most }, counter) => least + dice.draw(`numbers/${draw}`, counter, most - least + 1),
    );
    return card.deck === fromDeck && card.key === key && same(drawn, numbers);
  };
}

/** @param {GameRef} ref @param {Color} [color] @returns {Promise<Playable[] | null>} */
async function readPlayable(ref, color) {
  const cards = `playableCards(color: ${color ?? null}) { deck key weight ranges { least most } }`;
  return (await readGame(ref, `{ state { ... on MayageState { ${cards} } } }`)).state.playableCards;
}
