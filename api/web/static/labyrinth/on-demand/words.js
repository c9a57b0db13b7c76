// The messages of Labyrinth's statistics, review and check of the dice.

import { MESSAGES as ON_DEMAND } from "../../on-demand/words.js";
import { translator } from "../../words/index.js";
import { MESSAGES as FIRST_LOAD } from "../words.js";

/** @satisfies {Messages} */
export const MESSAGES = {
  ...FIRST_LOAD,
  ...ON_DEMAND,
  "variant.expert": ["Expert game", "Jeu expert"],
  "variant.crossroads": ["Crossroads", "Carrefours"],
  "variant.allowReversal": ["Undoing a push", "Annuler une poussée"],
  arrows: ["Arrows pushed", "Flèches poussées"],
  cells: ["Where pawns stop", "Où les pions s’arrêtent"],
  cellsKey: [
    "Each tile’s share of the stops. The darker, the busier.",
    "La part des arrêts sur chaque tuile. Plus c’est foncé, plus on s’y arrête.",
  ],
  stops: ["Stops", "Arrêts"],
  chances: ["Missed chances: {count}", "Occasions manquées : {count}"],
  noChances: ["No chance was missed!", "Aucune occasion manquée !"],
  chance: ["Turn {turn}, {name}: show the move", "Tour {turn}, {name} : voir le coup"],
  chanceAhead: ["{name} is about to miss a chance.", "{name} va manquer une occasion."],
  betterMove: [
    "{target}: {name} could turn the tile ({turns}×), push {lane} and walk to {place}.",
    "{target} : {name} pouvait tourner la tuile ({turns}×), pousser {lane} et aller {place}.",
  ],
  betterPush: [
    "{target}: {name} could push {lane} and walk to {place}.",
    "{target} : {name} pouvait pousser {lane} et aller {place}.",
  ],
  home: ["Home", "Maison"],
  "audit.tiles": ["The place and turn of each tile", "La place et le sens de chaque tuile"],
  "audit.tokens": ["The order of the treasures", "L’ordre des trésors"],
  "audit.first": ["Who started, unless the host chose", "Qui a commencé, sauf si l’hôte a choisi"],
};

export const t = translator(MESSAGES);
