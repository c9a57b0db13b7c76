// The parts of docs/schema.graphql that the client reads for Labyrinth.

type Direction = "NORTH" | "EAST" | "SOUTH" | "WEST";
type Edge = "TOP" | "RIGHT" | "BOTTOM" | "LEFT";
type Arrow = `${Edge}_${1 | 3}`;

interface Cell {
  row: number;
  column: number;
}
interface Token {
  number: number;
  name: string;
}
interface Tile {
  number: number;
  openings: Direction[];
  token: Token | null;
  fixed: boolean;
}
interface Push {
  arrow: Arrow;
  quarterTurns: number;
}
interface Pawn {
  color: Color;
  cell: Cell;
  home: Cell;
  found: Token[];
  target: Token | null;
  remaining: number | null;
  /** Null while any of it is secret. */
  stack: Token[] | null;
}

interface Maze {
  __typename: "LabyrinthState";
  phase: "INSERT" | "MOVE" | "OVER";
  turn: Color | null;
  expert: boolean;
  tiles: Tile[][];
  spare: Tile;
  forbiddenArrow: Arrow | null;
  pawns: Pawn[];
  target: Token | null;
  /** Only in a replay. */
  insertions?: Push[];
  reachable: Cell[];
  /** Set by the client while a lane slides. */
  pushedAt?: Arrow;
  /** Set by the client while a find is cheered. */
  won?: Token;
}

interface MissedChance extends Push {
  turn: number;
  version: number;
  color: Color;
  target: Token | null;
  path: Cell[];
}

interface LabyrinthStatistics {
  arrows: { arrow: Arrow; count: number }[];
  cells: { cell: Cell; count: number }[];
}

interface Rules {
  expert?: boolean;
  crossroads?: number;
  allowReversal?: boolean;
  theme?: string;
}
interface GameEvents {
  labyrinth:
    | ({ __typename: "TileInserted"; color: Color } & Push)
    | { __typename: "PawnMoved"; color: Color; path: Cell[] }
    | { __typename: "TargetRevealed"; owner: Color | null; target: Token | null }
    | { __typename: "TokenWon"; color: Color; token: Token };
}
