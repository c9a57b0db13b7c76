// Labyrinth's descriptor: all that the rest of the client knows of this game.

import { withStyles } from "../ui/on-demand.js";
import { everyTile } from "./maze.js";
import { narrate } from "./narration.js";
import { optionsForm } from "./options.js";
import { cover, howToPlay } from "./pictures.js";
import { labyrinthPresenter } from "./presenter.js";
import * as selections from "./selections.js";
import { MESSAGES, t } from "./words.js";

const STYLES = new URL("on-demand/styles.css", import.meta.url);

/** @type {GameDescriptor<Maze>} */
export const labyrinth = {
  kind: "LABYRINTH",
  name: MESSAGES.name,
  pitch: ["Slide the paths and find the treasures.", "Pousse les chemins et trouve les trésors."],
  ages: ["From 4 years", "Dès 4 ans"],
  icon: "key",
  cover,
  howToPlay,
  messages: MESSAGES,
  pools: { LABYRINTH: MESSAGES.name, LABYRINTH_EXPERT: ["Expert Labyrinth", "Labyrinthe expert"] },

  optionsForm,
  hostPicksFirst: true,
  variantName: (game) => (game.rules.expert ? t("expert") : ""),

  selections,
  addStaticState(maze, staticState) {
    const byNumber = new Map(everyTile(staticState).map((tile) => [tile.number, tile]));
    for (const tile of everyTile(maze)) Object.assign(tile, byNumber.get(tile.number));
  },
  presenter: labyrinthPresenter,
  narrate,
  isReplayStep: (event) => ["TileInserted", "PawnMoved"].includes(event.__typename),

  audit: () => import("./on-demand/audit.js"),
  review: () => withStyles(import("./on-demand/review.js"), STYLES),
  statistics: () => withStyles(import("./on-demand/statistics.js"), STYLES),
};
