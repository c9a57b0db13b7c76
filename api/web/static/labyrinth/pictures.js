// The picture on the home page, and the rules in four pictures.

import { h } from "../ui/dom.js";
import { artAt, illustration } from "../ui/widgets.js";
import { corridors } from "./tile.js";

/** @type {Record<string, Direction>} */
const SIDES = { N: "NORTH", E: "EAST", S: "SOUTH", W: "WEST" };

/** @param {string} sides Like `NE`. @param {number} x @param {number} y */
function tile(sides, x, y = 75, angle = 0) {
  const openings = [...sides].map((side) => SIDES[side]);
  return h(
    "g",
    { transform: `translate(${x} ${y}) rotate(${angle})` },
    corridors({ openings, fixed: false }),
  );
}

const corridor = () => [tile("ES", 100), tile("WNE", 200), tile("WN", 300)];

export const cover = () =>
  illustration(
    tile("ES", 55, 80),
    tile("WNE", 155, 80),
    tile("WE", 255, 80),
    tile("WN", 345, 66, 12),
    artAt("pawn-RED", 80, 55, 72),
    artAt("steps", 36, 155, 80),
    artAt("mushroom", 50, 255, 80),
    artAt("crown", 62, 345, 62),
  );

/** @type {HowToPlay} */
export const howToPlay = {
  steps: [
    {
      picture: () =>
        illustration(corridor(), artAt("pawn-RED", 74, 100, 70), artAt("key", 60, 300, 75)),
      text: [
        "Look at the treasure to find. Everybody wants the same one!",
        "Regarde le trésor à trouver. Tout le monde cherche le même !",
      ],
    },
    {
      picture: () =>
        illustration(
          tile("NE", 60, 80, -12),
          artAt("turn", 50, 104, 34),
          artAt("play", 52, 152, 78),
          tile("WE", 240),
          tile("WS", 340),
        ),
      text: [
        "Tap the spare tile to turn it. Tap an arrow to try a push, and again to make it.",
        "Touche la tuile libre pour la tourner. Touche une flèche pour essayer, puis encore pour pousser.",
      ],
    },
    {
      picture: () =>
        illustration(
          corridor(),
          artAt("steps", 38, 100, 75),
          artAt("pawn-RED", 74, 200, 70),
          artAt("key", 60, 300, 75),
        ),
      text: [
        "Walk along the path as far as you like. Stop on the treasure to win it.",
        "Suis le chemin aussi loin que tu veux. Arrête-toi sur le trésor pour le gagner.",
      ],
    },
    {
      picture: () =>
        illustration(
          artAt("key", 62, 60, 90),
          artAt("owl", 62, 125, 80),
          artAt("trophy", 110, 205, 75),
          artAt("gem", 62, 285, 80),
          artAt("fish", 62, 350, 90),
        ),
      text: [
        "When all twelve are found, whoever has the most wins.",
        "Quand les douze sont trouvés, celui qui en a le plus gagne.",
      ],
    },
  ],
  more: [
    "You cannot push the tile back in where it has just come out. In the expert game, each player has secret treasures: find all yours, then race home.",
    "On ne remet pas la tuile là où elle vient de sortir. Dans le jeu expert, chacun a ses trésors secrets : trouve tous les tiens, puis rentre à la maison.",
  ],
};
