// The names of a teacher's packs, and of their worlds.

import { query } from "../../net/api.js";
import { OBJECTS } from "../worlds.js";
import { t } from "./sheet-words.js";

export const LONGEST_NAME = 80;
export const UMBRELLA = "umbrella";
export const WORLDS = Object.keys(OBJECTS);
export const DECKS = [...WORLDS, UMBRELLA];
/** @type {[string, string][]} */
export const LANGUAGES = [
  ["fr", "Français"],
  ["en", "English"],
];

/** @type {Record<string, {decks: {key: string, name: string | null}[]}> | undefined} */
let shipped;

export async function loadWorldNames() {
  const names = "{ decks { key name } }";
  shipped ??= await query(`{ en: pack(key: "en") ${names} fr: pack(key: "fr") ${names} }`);
}

/** @param {string | null} world A deck's key, or an invented name. @param {string} language */
export function worldName(world, language) {
  if (world === null) return t("anyWorld");
  if (world === UMBRELLA) return t("umbrellaCard");
  return shipped?.[language].decks.find(({ key }) => key === world)?.name ?? world;
}

/** @param {Draft<{world: string | null}>} draft */
export function inventedWorlds({ cards }) {
  const worlds = new Set(cards.flatMap(({ world }) => world || []));
  return [...worlds].filter((world) => !DECKS.includes(world));
}

/** An invented world takes the place of the first that has no card. @param {string | null} world @param {Draft<{world: string | null}>} draft */
export function deckOf(world, draft) {
  if (world && DECKS.includes(world)) return world;
  if (!world) return WORLDS[0];
  const free = WORLDS.filter((key) => !draft.cards.some((card) => card.world === key));
  return free[inventedWorlds(draft).indexOf(world)] ?? WORLDS[0];
}

/** @param {string} one @param {string} other */
export function isSameName(one, other) {
  const plain = (/** @type {string} */ name) =>
    name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return plain(one) === plain(other);
}

/** So that a new pack is not mistaken for another, nor replaces it. @param {{name: string}[]} packs @param {string} [wished] */
export function unusedName(packs, wished) {
  const isFree = (/** @type {string} */ name) => !packs.some((pack) => isSameName(pack.name, name));
  if (wished && isFree(wished)) return wished;
  for (let number = wished ? 2 : 1; ; number++) {
    const suffix = ` ${number}`;
    const name = (wished || t("myCards")).slice(0, LONGEST_NAME - suffix.length) + suffix;
    if (isFree(name)) return name;
  }
}
