// Connect Four's messages, in English and French.

import { MESSAGES as SHARED, translator } from "../words/index.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...SHARED,
  name: ["Connect Four", "Quatre à la suite"],
  pitch: ["Drop your discs and line up four.", "Lâche tes jetons et alignes-en quatre."],
  columns: ["Columns", "Colonnes"],
  pickColumn: ["Tap a column to drop your disc.", "Touche une colonne pour y lâcher ton jeton."],
  emptyColumn: ["Column {column}: empty", "Colonne {column} : vide"],
  column: [
    "Column {column}, from the bottom: {discs}",
    "Colonne {column}, depuis le bas : {discs}",
  ],
  dropped: [
    "{name} drops a disc in column {column}.",
    "{name} lâche un jeton dans la colonne {column}.",
  ],
};

export const t = translator(MESSAGES);
