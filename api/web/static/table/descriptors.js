// Looks up the descriptors that games.js lists, and fills in the fields that a game leaves out.

import { GAMES } from "../games.js";
import { settingsFields } from "../net/documents.js";
import { artAt, illustration } from "../ui/widgets.js";

/** @param {GameDescriptor<any>} game */
function withDefaults(game) {
  const lowerCase = game.kind.toLowerCase();
  /** @satisfies {Partial<GameDescriptor<any>>} */
  const defaults = {
    cover: () => illustration(artAt(game.icon, 120, 200, 75)),
    pools: /** @type {Messages} */ ({ [game.kind]: game.name }),
    seatCounts: [2, 3, 4],
    hasBots: true,
    defaultOptions: () => ({}),
    isReplayStep: (event) => game.selections.EVENTS.split(/\W+/).includes(event.__typename),
  };
  return {
    ...defaults,
    ...game,
    /** Names the game in addresses and in CSS: `TIC_TAC_TOE` is `tic-tac-toe`. */
    slug: lowerCase.replace(/_/g, "-"),
    /** Its field in GraphQL's `RulesInput`: `TIC_TAC_TOE` is `ticTacToe`. */
    rulesField: lowerCase.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  };
}

/** @typedef {ReturnType<typeof withDefaults>} Descriptor */

export const DESCRIPTORS = GAMES.map(withDefaults);

/** Every leaderboard, with its name. */
export const POOLS = DESCRIPTORS.flatMap(({ pools }) => Object.entries(pools));

/** The screens that games add. */
export const GAME_PAGES = DESCRIPTORS.flatMap(({ pages }) => pages ?? []);

/** Read before the game's kind is known, so it holds the rules of all. */
export const SETTINGS = settingsFields(GAMES.map(({ selections }) => selections.RULES).join(" "));

const BY_KIND = Object.fromEntries(DESCRIPTORS.map((each) => [each.kind, each]));

/** During an upgrade, the server may list a game that this page does not have. @param {{kind: Kind}} game */
export const isKnown = ({ kind }) => kind in BY_KIND;

/** @param {{kind: Kind}} game */
export const descriptorOf = ({ kind }) => BY_KIND[kind];

/** The game that an address such as `/new/SLUG` names, or else the first. @param {Route} route */
export const descriptorAt = ({ part }) =>
  DESCRIPTORS.find(({ slug }) => slug === part) ?? DESCRIPTORS[0];
