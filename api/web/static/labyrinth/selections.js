// The GraphQL fragments with which the client reads a game of Labyrinth.

const CELL = "{ row column }";
const TOKEN = "{ number name }";
const TILE = "{ number openings }";
const STATIC_TILE = `{ number fixed token ${TOKEN} }`;

export const RULES = "... on LabyrinthRules { expert crossroads allowReversal theme }";

export const STATIC_STATE = `... on LabyrinthState { tiles ${STATIC_TILE} spare ${STATIC_TILE} }`;

export const STATE = `... on LabyrinthState {
  phase turn expert forbiddenArrow tiles ${TILE} spare ${TILE} target ${TOKEN} reachable ${CELL}
  pawns { color remaining cell ${CELL} home ${CELL} found ${TOKEN} target ${TOKEN} stack ${TOKEN} }
}`;

export const EVENTS = `
  ... on TileInserted { color arrow quarterTurns }
  ... on PawnMoved { color path ${CELL} }
  ... on TargetRevealed { owner target ${TOKEN} }
  ... on TokenWon { color token ${TOKEN} }`;

export const REPLAY_STATE = "... on LabyrinthState { insertions { arrow quarterTurns } }";
