// One tile: a sandy path between hedges, 100 units wide and centred on the origin.

import { h } from "../ui/dom.js";
import { artAt } from "../ui/widgets.js";
import { PICTURES } from "./names.js";

/** @type {Record<Direction, {to: string, angle: number}>} */
const SIDES = {
  NORTH: { to: "0 -50", angle: 0 },
  EAST: { to: "50 0", angle: 90 },
  SOUTH: { to: "0 50", angle: 180 },
  WEST: { to: "-50 0", angle: 270 },
};

/** @param {Pick<Tile, "openings" | "fixed">} tile */
export function corridors({ openings, fixed }) {
  const [first, ...others] = openings.map((side) => SIDES[side].to);
  const d = others.map((other) => `M${first}L0 0L${other}`).join("");
  const sides = Object.entries(SIDES).map(([side, { angle }]) => {
    const isOpen = openings.includes(/** @type {Direction} */ (side));
    return h("use", { href: isOpen ? "#verge" : "#hedge", transform: `rotate(${angle})` });
  });
  return [
    h("rect.lawn", { class: fixed && "fixed", x: -49, y: -49, width: 98, height: 98, rx: 9 }),
    h("g.hedges", { class: fixed && "fixed" }, sides),
    h("path.kerb", { d }),
    h("path.corridor", { d }),
  ];
}

/** @param {Tile} tile */
export function treasure({ token }) {
  return token && artAt(PICTURES[token.number], 54);
}
