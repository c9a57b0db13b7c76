// Draws a card's figure. `FigureKind` in docs/schema.graphql says what the values mean.

import { h } from "../../ui/dom.js";

const INK = "#2b2540";
const [WHITE, RED, YELLOW, GREEN, BLUE] = ["#fff", "#e8584f", "#ffd24a", "#62c370", "#4fb0f0"];
const [COPPER, SILVER, PAPER] = ["#eba878", "#dde1e6", "#cfe8d5"];

/** @typedef {{width: number, height: number, parts: View}} Drawing */

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** Clockwise from the top. @param {number} turns @param {number} radius */
function around(turns, radius) {
  const angle = 2 * Math.PI * turns;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

/** @param {number[]} place @param {View[]} parts */
const at = (place, ...parts) => h("g", { transform: `translate(${place})` }, parts);

/** @param {string | number} text @param {number} size */
const label = (text, size) =>
  h("text", { y: size * 0.35, "font-size": size, fill: INK, stroke: "none" }, text);

/** @param {number[][]} corners @param {string} fill */
const outline = (corners, fill) => h("polygon", { points: corners.join(" "), fill });

/** @param {number} width @param {number} height @param {string} fill */
const box = (width, height, fill) =>
  h("rect", { x: -width / 2, y: -height / 2, width, height, fill });

/** @param {View[]} items @param {number} step @param {number} height @returns {Drawing} */
const row = (items, step, height) => ({
  width: items.length * step + 4,
  height,
  parts: items.map((item, index) => at([2 + (index + 0.5) * step, height / 2], item)),
});

/** @param {number[]} values */
function clock([hour, minutes]) {
  /** @param {number} turns @param {number} length @param {number} width @param {string} stroke */
  const hand = (turns, length, width, stroke) =>
    h("path", { d: `M0 0L${around(turns, length)}`, "stroke-width": width, stroke });
  const face = [
    h("circle", { r: 58, fill: WHITE }),
    range(12).map((index) => [
      h("path", { d: `M${around(index / 12, 55)}L${around(index / 12, 58)}` }),
      at(around(index / 12, 45), label(index || 12, 14)),
    ]),
    hand(minutes / 60, 36, 3, INK),
    hand((hour + minutes / 60) / 12, 23, 5.5, RED),
    h("circle", { r: 2.5, fill: INK }),
  ];
  return row([face], 116, 120);
}

/** @param {number} cents */
function euro(cents) {
  const text = label(cents < 100 ? `${cents} c` : `${cents / 100} €`, 16);
  if (cents >= 500) return [box(50, 32, PAPER), text];
  if (cents >= 100) return [twoMetals(cents === 100 ? [YELLOW, SILVER] : [SILVER, YELLOW]), text];
  return [h("circle", { r: 21, fill: cents < 10 ? COPPER : YELLOW }), text];
}

/** @param {number} pence */
function pound(pence) {
  const text = label(pence < 100 ? `${pence}p` : `£${pence / 100}`, 16);
  if (pence >= 500) return [box(50, 32, PAPER), text];
  if (pence >= 100) return [twoMetals([YELLOW, SILVER]), text];
  if (pence >= 20) return [outline(regular(7, pence === 50 ? 25 : 22), SILVER), text];
  return [h("circle", { r: 21, fill: pence < 5 ? COPPER : SILVER }), text];
}

/** @param {string[]} metals */
const twoMetals = ([rim, middle]) => [
  h("circle", { r: 24, fill: rim }),
  h("circle", { r: 17, fill: middle, stroke: "none" }),
];

/** @param {number} sides @param {number} radius */
const regular = (sides, radius, turns = 0) =>
  range(sides).map((corner) => around(turns + corner / sides, radius));

/** @param {number[]} values */
function ruler([from, to]) {
  const [length, step] = [12, 20];
  const x = (/** @type {number} */ mark) => 12 + mark * step;
  const parts = [
    h("rect", { x: x(from), y: 4, width: (to - from) * step, height: 14, fill: BLUE }),
    h("rect", { x: 2, y: 22, width: x(length) + 10, height: 32, fill: YELLOW }),
    range(length + 1).map((mark) => [
      h("path", { d: `M${x(mark)} 22v10` }),
      at([x(mark), 42], label(mark, 13)),
    ]),
  ];
  return { width: x(length) + 14, height: 56, parts };
}

const star = range(10).map((point) => around(point / 10, point % 2 ? 7 : 16));
const SHAPES = [
  h("circle", { r: 13, fill: RED }),
  box(24, 24, BLUE),
  at([0, 4], outline(regular(3, 16), GREEN)),
  outline(star, YELLOW),
];

/** @param {number[]} values */
function dots([rows, columns]) {
  const dot = h("circle", { r: 7, fill: RED });
  const parts = range(rows).map((y) =>
    range(columns).map((x) => at([x * 20 + 10, y * 20 + 10], dot)),
  );
  return { width: columns * 20, height: rows * 20, parts };
}

/** @type {Record<string, (values: number[]) => Drawing>} */
const KINDS = {
  CLOCK: clock,
  EUROS: (values) => row(values.map(euro), 54, 54),
  POUNDS: (values) => row(values.map(pound), 54, 54),
  POLYGON: ([sides, degrees]) => row([outline(regular(sides, 46, degrees / 360), GREEN)], 96, 100),
  RULER: ruler,
  PATTERN: (values) => row([...values.map((shape) => SHAPES[shape]), label("?", 28)], 34, 38),
  FRACTION: ([coloured, parts]) =>
    row(
      range(parts).map((part) => box(200 / parts, 36, part < coloured ? BLUE : WHITE)),
      200 / parts,
      40,
    ),
  DOTS: dots,
};

/** @param {Figure} figure @param {string} lang @returns {View} Nothing, for a kind that a newer server has added. */
export function illustrated({ kind, values, description, question }, lang) {
  if (!(kind in KINDS)) return null;
  const { width, height, parts } = KINDS[kind](values);
  const props = {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": description,
    stroke: INK,
    "stroke-width": 2,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "text-anchor": "middle",
    "font-weight": 700,
  };
  return h(
    "div.illustrated",
    { lang, class: width > 2 * height && "wide" },
    h("svg", props, parts),
    h("p.prompt", {}, question),
  );
}
