// The little of the rules that previews, animations and hints need. The server judges every move.

/** @type {Direction[]} */
const CLOCKWISE = ["NORTH", "EAST", "SOUTH", "WEST"];

/** Rows and columns, for each of those. */
const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** @type {Arrow[]} */
export const ARROWS = [
  "TOP_1",
  "TOP_3",
  "RIGHT_1",
  "RIGHT_3",
  "BOTTOM_1",
  "BOTTOM_3",
  "LEFT_1",
  "LEFT_3",
];

/** @param {Cell} one @param {Cell | null | undefined} other */
export const sameCell = (one, other) => one.row === other?.row && one.column === other.column;

/** @param {Arrow} arrow */
export const edgeOf = (arrow) => /** @type {Edge} */ (arrow.split("_")[0]);

/** The cell `depth` steps into an arrow's lane, which is 0 to 4 on the board. @param {Arrow} arrow @param {number} depth @returns {Cell} */
export function along(arrow, depth) {
  const lane = Number(arrow.split("_")[1]);
  return {
    TOP: { row: depth, column: lane },
    BOTTOM: { row: 4 - depth, column: lane },
    LEFT: { row: lane, column: depth },
    RIGHT: { row: lane, column: 4 - depth },
  }[edgeOf(arrow)];
}

/** @param {Tile} tile @param {number} quarterTurns @returns {Tile} */
export function turned(tile, quarterTurns) {
  const openings = CLOCKWISE.filter((_, side) =>
    tile.openings.includes(CLOCKWISE[(side + 4 - (quarterTurns % 4)) % 4]),
  );
  return { ...tile, openings };
}

/** @param {Maze} maze @param {Push} push @returns {Maze} */
export function pushed(maze, { arrow, quarterTurns }) {
  const lane = maze.tiles.map((_, depth) => along(arrow, depth));
  const sliding = [
    turned(maze.spare, quarterTurns),
    ...lane.map(({ row, column }) => maze.tiles[row][column]),
  ];
  const tiles = maze.tiles.map((row) => [...row]);
  for (const [depth, { row, column }] of lane.entries()) tiles[row][column] = sliding[depth];
  const pawns = maze.pawns.map((pawn) => {
    const depth = lane.findIndex((cell) => sameCell(cell, pawn.cell));
    return depth < 0 ? pawn : { ...pawn, cell: lane[(depth + 1) % lane.length] };
  });
  return { ...maze, tiles, pawns, spare: sliding[lane.length], pushedAt: arrow };
}

/** @param {Maze} maze */
export const everyTile = (maze) => [...maze.tiles.flat(), maze.spare];

/** @param {Maze} maze */
export function placedTiles(maze) {
  return maze.tiles.flatMap((tiles, row) =>
    tiles.map((tile, column) => ({ tile, cell: { row, column } })),
  );
}

/** Where a seat wants to be. Null if that is secret, or on the spare. @param {Maze} maze @param {Color | null} color */
export function goalOf(maze, color) {
  const pawn = maze.pawns.find((each) => each.color === color);
  if (pawn?.remaining === 0) return pawn.home;
  const target = maze.target ?? pawn?.target;
  return (
    (target && placedTiles(maze).find(({ tile }) => tile.token?.number === target.number)?.cell) ??
    null
  );
}

/** Where the pawn in turn could walk, its own cell first. @param {Maze} maze @returns {Cell[]} */
export function inReach({ tiles, pawns, turn }) {
  const cells = pawns.filter((pawn) => pawn.color === turn).map((pawn) => pawn.cell);
  const opens = (/** @type {Cell} */ { row, column }, /** @type {number} */ side) =>
    tiles[row]?.[column]?.openings.includes(CLOCKWISE[side % 4]);
  for (const here of cells) {
    for (const [side, [down, right]] of STEPS.entries()) {
      const next = { row: here.row + down, column: here.column + right };
      const isNew = !cells.some((cell) => sameCell(cell, next));
      if (isNew && opens(here, side) && opens(next, side + 2)) cells.push(next);
    }
  }
  return cells;
}

/** @param {Cell} cell @param {Cell | null} goal */
const distance = (cell, goal) =>
  goal ? Math.abs(cell.row - goal.row) + Math.abs(cell.column - goal.column) : 99;

/** @param {Cell[]} cells @param {Cell | null} goal */
export function nearest(cells, goal) {
  return cells.reduce((best, cell) => (distance(cell, goal) < distance(best, goal) ? cell : best));
}

/** A push that opens the way to the goal, or else one of those that lead nearest to it. @param {Maze} maze */
export function bestInsertion(maze) {
  const allowed = ARROWS.filter((arrow) => arrow !== maze.forbiddenArrow);
  const pushes = [0, 1, 2, 3].flatMap((quarterTurns) =>
    allowed.map((arrow) => ({ arrow, quarterTurns })),
  );
  const gaps = pushes.map((push) => {
    const after = pushed(maze, push);
    const goal = goalOf(after, maze.turn);
    return distance(nearest(inReach(after), goal), goal);
  });
  const least = Math.min(...gaps);
  const best = pushes.filter((_, index) => gaps[index] === least);
  // With a fixed choice, two players who follow the hint can repeat the same positions for ever.
  return best[least === 0 ? 0 : Math.floor(Math.random() * best.length)];
}
