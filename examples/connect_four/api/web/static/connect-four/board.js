// Draws the grid. Each column is one button, whose label reads out its discs.

import { h } from "../ui/dom.js";
import { pressable } from "../ui/keyboard.js";
import { artAt } from "../ui/widgets.js";
import { t } from "./words.js";

const ROWS = 6;
const CELL = 100;
const MARGIN = 14;

/** @param {Scene<ConnectFourState>} scene */
export function draw(scene) {
  const { game, mine } = scene;
  const { columns } = game.state;
  const [width, height] = [columns.length * CELL + 2 * MARGIN, ROWS * CELL + 2 * MARGIN];
  const board = h(
    "svg.board",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": t("name") },
    h("rect.rack", { x: 2, y: 2, width: width - 4, height: height - 4, rx: 40 }),
    columns.map((discs, column) => columnView(scene, discs, column)),
  );
  const isMyTurn = mine.some((color) => game.waitingFor.includes(color));
  return { board, instruction: isMyTurn ? t("pickColumn") : "" };
}

/** @param {Scene<ConnectFourState>} scene @param {Color[]} discs @param {number} column */
function columnView({ game, acting, send }, discs, column) {
  const label = t(discs.length ? "column" : "emptyColumn", {
    column: column + 1,
    discs: discs.map((color) => t(`pawn.${color}`)).join(", "),
  });
  const drop = () => send("dropDisc", { column, expectedVersion: game.version });
  const isOpen = acting.length > 0 && discs.length < ROWS;
  return h(
    "g.column",
    {
      transform: `translate(${MARGIN + column * CELL} ${MARGIN})`,
      ...(isOpen ? pressable(label, drop) : { role: "img", "aria-label": label }),
    },
    h("rect.reach", { width: CELL, height: ROWS * CELL, rx: 30 }),
    Array.from({ length: ROWS }, (_, row) => cellView(row, discs[row])),
  );
}

/** A disc shows its player's animal, so colour is not the only clue. @param {number} row @param {Color} [color] */
function cellView(row, color) {
  const [cx, cy] = [CELL / 2, (ROWS - row - 0.5) * CELL];
  return [
    h("circle.hole", { cx, cy, r: 42 }),
    color &&
      h(
        "g.disc.arriving",
        { class: color },
        h("circle", { cx, cy, r: 42 }),
        artAt(`pawn-${color}`, 62, cx, cy),
      ),
  ];
}
