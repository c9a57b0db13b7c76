// Uses the types that GraphQL Code Generator makes of the schema and of the guide's documents.
import type { MineSubscription } from "./operations.js";
import type { Game, GameSnapshot, Node, RulesInput } from "./schema.js";

export const nodeOf = (game: Game): Node => game;
export const phaseOf = ({ state }: GameSnapshot) =>
  state?.__typename === "LabyrinthState" ? state.phase : null;
export const versionOf = ({ myUpdates }: MineSubscription): number => myUpdates.game.version;

export const one: RulesInput = { labyrinth: {} };
// @ts-expect-error A table has the rules of one game.
export const both: RulesInput = { labyrinth: {}, mayage: {} };
