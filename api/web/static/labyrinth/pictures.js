// Small scenes made of the games' own pieces, for the home page and the rules.

import { corridors } from "../labyrinth/tile.js";
import { h } from "../ui/dom.js";
import { stamp } from "../ui/widgets.js";

/** @type {Record<string, Direction>} */
const SIDES = { N: "NORTH", E: "EAST", S: "SOUTH", W: "WEST" };

/** @param {View[]} parts */
const scene = (...parts) =>
  h("svg.scene", { viewBox: "0 0 400 150", "aria-hidden": "true" }, parts);

/** @param {string} sides Like `NE`. @param {number} x @param {number} y */
function tile(sides, x, y = 75, angle = 0) {
  const openings = [...sides].map((side) => SIDES[side]);
  return h(
    "g",
    { transform: `translate(${x} ${y}) rotate(${angle})` },
    corridors({ openings, fixed: false }),
  );
}

/** @param {string} world @param {string} object @param {number} x @param {number} y */
function island(world, object, x, y) {
  return h(
    "g.space",
    { class: `world-${world}` },
    h("circle.shore", { cx: x, cy: y, r: 46 }),
    h("circle.land", { cx: x, cy: y, r: 38 }),
    stamp(object, 54, x, y),
  );
}

/** @param {number[]} xs */
const stones = (...xs) =>
  h(
    "g.ground",
    {},
    xs.map((cx) => h("circle", { cx, cy: 95, r: 15 })),
  );
const corridor = () => [tile("ES", 100), tile("WNE", 200), tile("WN", 300)];

/** @type {Record<Kind, () => View>} */
export const COVERS = {
  LABYRINTH: () =>
    scene(
      tile("ES", 55, 80),
      tile("WNE", 155, 80),
      tile("WE", 255, 80),
      tile("WN", 345, 66, 12),
      stamp("pawn-RED", 80, 55, 72),
      stamp("steps", 36, 155, 80),
      stamp("mushroom", 50, 255, 80),
      stamp("crown", 62, 345, 62),
    ),
  MAYAGE: () =>
    scene(
      stones(122, 160, 240),
      island("numbers", "abacus", 54, 84),
      island("body", "drum", 312, 96),
      stamp("pawn-YELLOW", 72, 160, 66),
      stamp("umbrella", 52, 218, 44),
      stamp("suitcase", 44, 204, 112),
      stamp("balloon", 66, 366, 36),
    ),
};

/** A picture for each step of the rules. @type {Record<Kind, (() => View)[]>} */
export const STEPS = {
  LABYRINTH: [
    () => scene(corridor(), stamp("pawn-RED", 74, 100, 70), stamp("key", 60, 300, 75)),
    () =>
      scene(
        tile("NE", 60, 80, -12),
        stamp("turn", 50, 104, 34),
        stamp("play", 52, 152, 78),
        tile("WE", 240),
        tile("WS", 340),
      ),
    () =>
      scene(
        corridor(),
        stamp("steps", 38, 100, 75),
        stamp("pawn-RED", 74, 200, 70),
        stamp("key", 60, 300, 75),
      ),
    () =>
      scene(
        stamp("key", 62, 60, 90),
        stamp("owl", 62, 125, 80),
        stamp("trophy", 110, 205, 75),
        stamp("gem", 62, 285, 80),
        stamp("fish", 62, 350, 90),
      ),
  ],
  MAYAGE: [
    () =>
      scene(
        stones(150, 200, 250, 300, 350),
        stamp("die", 80, 62, 78),
        stamp("pawn-YELLOW", 66, 150, 66),
        stamp("steps", 24, 300, 95),
      ),
    () =>
      scene(
        island("nature", "magnifier", 80, 75),
        stamp("secret", 76, 200, 75),
        stamp("suitcase", 96, 320, 75),
      ),
    () =>
      scene(
        stamp("pawn-RED", 64, 50, 90),
        stamp("pawn-YELLOW", 64, 118, 90),
        stamp("umbrella", 110, 200, 72),
        stamp("pawn-GREEN", 64, 282, 90),
        stamp("pawn-BLUE", 64, 350, 90),
      ),
    () =>
      scene(
        stamp("suitcase", 80, 90, 100),
        stamp("confetti", 90, 310, 70),
        stamp("balloon", 136, 200, 75),
      ),
  ],
};
