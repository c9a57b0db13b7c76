// Draws the maze. The presenter decides what can be pressed.

import { inTurnOnTop, pawnOffset } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { pressable } from "../ui/keyboard.js";
import { artAt } from "../ui/widgets.js";
import { ARROWS, along, edgeOf, placedTiles, sameCell } from "./maze.js";
import { arrowName, cellName, PICTURES, tokenName } from "./names.js";
import { corridors, treasure } from "./tile.js";
import { t } from "./words.js";

const ANGLES = { TOP: 0, RIGHT: 90, BOTTOM: 180, LEFT: 270 };

/**
 * @typedef {object} Marks
 * @property {Cell | null} [goal]
 * @property {Cell[]} [lit]
 * @property {Cell | null} [hinted]
 * @property {Arrow | null} [previewed]
 * @property {Arrow} [advised]
 * @property {View} [trail] VNode over the tiles, and under the pawns.
 * @property {(arrow: Arrow) => unknown} [onArrow]
 * @property {(cell: Cell) => unknown} [onCell]
 */

/** @param {Cell} cell */
const at = ({ row, column }, right = 0, down = 0) => ({
  transform: `translate(${column * 100 + right}px, ${row * 100 + down}px)`,
});

/** @param {Game} game @param {Maze} maze @param {Marks} marks */
export function mazeBoard(game, maze, marks) {
  return h(
    "svg.board.maze",
    { viewBox: "-116 -116 632 632", role: "group", "aria-label": t("name") },
    h("rect.frame", { x: -113, y: -113, width: 626, height: 626, rx: 46 }),
    h("rect.bed", { x: -56, y: -56, width: 512, height: 512, rx: 14 }),
    h("g", { "clip-path": "url(#maze-edge)" }, tiles(maze, marks)),
    maze.pawns.map(({ color, home }) =>
      h(
        "g.corner-home",
        { class: color, css: at(home) },
        h("circle", { r: 27 }),
        artAt("home", 34),
      ),
    ),
    marks.trail,
    marks.goal &&
      h(
        "g.goal",
        { key: `${marks.goal.row} ${marks.goal.column}`, css: at(marks.goal) },
        h("circle", { r: 40 }),
      ),
    h(
      "g",
      {},
      inTurnOnTop(maze.pawns, maze.turn).map((pawn) => pawnView(maze, pawn)),
    ),
    h(
      "g",
      {},
      ARROWS.map((arrow) => arrowView(maze, arrow, marks)),
    ),
    marks.onCell &&
      h(
        "g.stops",
        {},
        marks.lit?.map((cell) => stop(game, maze, cell, marks)),
      ),
    maze.won &&
      h(
        "g",
        { css: at({ row: 2, column: 2 }) },
        h(
          "g.arriving",
          {},
          h("circle.badge", { r: 110 }),
          artAt("confetti", 320),
          artAt(PICTURES[maze.won.number], 160),
        ),
      ),
  );
}

/** Each tile keeps its element and its order, so that a change of place is a slide. @param {Maze} maze @param {Marks} marks */
function tiles(maze, { lit = [] }) {
  const { pushedAt } = maze;
  const leaving = pushedAt ? [{ tile: maze.spare, cell: along(pushedAt, 5.1) }] : [];
  return [...placedTiles(maze), ...leaving]
    .sort((one, other) => one.tile.number - other.tile.number)
    .map(({ tile, cell }) => {
      const entry = pushedAt && sameCell(cell, along(pushedAt, 0)) ? pushedAt : null;
      const isLit = lit.some((each) => sameCell(each, cell));
      return h(
        "g.tile",
        { key: `${tile.number} ${entry}`, class: isLit && "lit", css: at(cell) },
        h(
          "g.face-up",
          { class: entry && `enters from-${edgeOf(entry).toLowerCase()}` },
          corridors(tile),
          treasure(tile),
        ),
      );
    });
}

/** @param {Maze} maze @param {Pawn} pawn */
function pawnView(maze, pawn) {
  const together = maze.pawns.filter((other) => sameCell(other.cell, pawn.cell));
  const [right, down] = pawnOffset(together.indexOf(pawn), together.length);
  const { token } = maze.tiles[pawn.cell.row][pawn.cell.column];
  const label = `${t(`pawn.${pawn.color}`)}, ${cellName(pawn.cell)}`;
  return h(
    "g.pawn",
    {
      key: pawn.color,
      role: "img",
      "aria-label": label,
      css: at(pawn.cell, right * 22, down * 22 - 4),
    },
    h(
      "g",
      { class: pawn.color === maze.turn && "hopping" },
      artAt(`pawn-${pawn.color}`, together.length > 1 ? 56 : 74),
    ),
    // The pawn hides its tile's picture, so it carries a small one.
    token &&
      pawn === together[together.length - 1] &&
      h(
        "g",
        { transform: "translate(30 32) scale(.6)" },
        h("circle.badge", { r: 32 }),
        treasure(maze.tiles[pawn.cell.row][pawn.cell.column]),
      ),
  );
}

/** @param {Maze} maze @param {Arrow} arrow @param {Marks} marks */
function arrowView(maze, arrow, { onArrow, previewed, advised }) {
  const isForbidden = arrow === maze.forbiddenArrow;
  const isChosen = arrow === previewed;
  const label = t(isForbidden ? "forbiddenPush" : isChosen ? "confirmPush" : "push", {
    lane: arrowName(arrow),
  });
  const control = onArrow && {
    ...pressable(label, () => onArrow(arrow)),
    "aria-disabled": String(isForbidden),
    "data-next": !isForbidden,
  };
  const look = isForbidden ? "forbidden" : isChosen ? "chosen" : onArrow && !previewed && "open";
  return h(
    "g.arrow",
    {
      key: arrow,
      class: arrow === advised ? "advised" : look,
      css: at(along(arrow, -0.84)),
      ...control,
    },
    h("rect.reach", { x: -50, y: -50, width: 100, height: 100, rx: 30 }),
    h(
      "g",
      { transform: `rotate(${ANGLES[edgeOf(arrow)]})` },
      !isChosen && !isForbidden && h("path.head", { d: "M-13-21h26v14h16L0 22-29-7h16z" }),
    ),
    isForbidden && artAt("no-entry", 44),
    isChosen && h("g.beating", {}, artAt("check", 66)),
  );
}

/** @param {Game} game @param {Maze} maze @param {Cell} cell @param {Marks} marks */
function stop(game, maze, cell, { onCell, hinted, goal }) {
  const { token } = maze.tiles[cell.row][cell.column];
  const isHere = maze.pawns.some((pawn) => pawn.color === maze.turn && sameCell(pawn.cell, cell));
  const isBare =
    !token && !maze.pawns.some((pawn) => sameCell(pawn.cell, cell) || sameCell(pawn.home, cell));
  const parts = [
    isHere ? t("stay") : t("goTo", { place: cellName(cell) }),
    token && tokenName(game, token),
    sameCell(cell, goal) && t("target"),
  ];
  const isHinted = sameCell(cell, hinted);
  return h(
    "g.stop",
    {
      key: cellName(cell),
      class: isHinted ? "hinted" : isHere && "stay",
      css: at(cell),
      ...pressable(parts.filter(Boolean).join(", "), () => onCell?.(cell)),
    },
    h("rect.reach", { x: -46, y: -46, width: 92, height: 92, rx: 14 }),
    // The pawn hides its tile's light, which may be the only one.
    isHere && h("rect.here.beating", { x: -45, y: -45, width: 90, height: 90, rx: 18 }),
    isBare && artAt("steps", 36),
    isHinted && h("g.hopping", {}, artAt("bulb", 52, 32, -32)),
  );
}
