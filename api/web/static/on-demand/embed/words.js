// The messages of the embedded board, and of the offer to embed one.

import { MESSAGES as FIRST_LOAD, translator } from "../../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  "embed.notStarted": ["The game has not started yet.", "La partie n’a pas encore commencé."],
  "embed.unavailable": [
    "This game is private, or does not exist.",
    "Cette partie est privée, ou n’existe pas.",
  ],
  "embed.open": ["Open in Tablée, in a new tab", "Ouvrir dans Tablée, dans un nouvel onglet"],
  "embed.offer": ["Show this game on another site", "Montrer cette partie sur un autre site"],
  "embed.paste": ["Paste this into your page’s HTML", "Colle ceci dans le HTML de ta page"],
};

export const t = translator(MESSAGES);
