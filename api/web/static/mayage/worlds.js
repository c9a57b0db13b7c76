import { t } from "./words.js";

/** Each world's object. A pack may rename a world, but its key stays. @type {Record<string, string>} */
export const OBJECTS = {
  numbers: "abacus",
  words: "quill",
  shapes: "set-square",
  time: "hourglass",
  nature: "magnifier",
  body: "drum",
  logic: "jigsaw",
};

/** @param {string} deck */
export const pictureOf = (deck) => OBJECTS[deck] ?? "umbrella";

/** @param {Journey} journey @param {string} key A space, or a deck. */
export function spaceName({ spaces }, key) {
  const space = spaces.find((each) => each.key === key);
  if (!space) return t("umbrellaCard");
  if (space.kind === "WORLD") return space.world?.name ?? key;
  const away = (/** @type {Space} */ other) => Math.hypot(other.x - space.x, other.y - space.y);
  const [closest] = spaces
    .filter((each) => each.world)
    .sort((one, other) => away(one) - away(other));
  return t(`space.${space.kind}`, { world: closest.world?.name ?? "" });
}
