// The picture on the home page, and the rules in four pictures.

import { h } from "../ui/dom.js";
import { artAt, illustration } from "../ui/widgets.js";

/** @param {string} world @param {string} object @param {number} x @param {number} y */
function island(world, object, x, y) {
  return h(
    "g.space",
    { class: `world-${world}` },
    h("circle.shore", { cx: x, cy: y, r: 46 }),
    h("circle.land", { cx: x, cy: y, r: 38 }),
    artAt(object, 54, x, y),
  );
}

/** @param {number[]} xs */
const stones = (...xs) =>
  h(
    "g.ground",
    {},
    xs.map((cx) => h("circle", { cx, cy: 95, r: 15 })),
  );

export const cover = () =>
  illustration(
    stones(122, 160, 240),
    island("numbers", "abacus", 54, 84),
    island("body", "drum", 312, 96),
    artAt("pawn-YELLOW", 72, 160, 66),
    artAt("umbrella", 52, 218, 44),
    artAt("suitcase", 44, 204, 112),
    artAt("balloon", 66, 366, 36),
  );

/** @type {HowToPlay} */
export const howToPlay = {
  steps: [
    {
      picture: () =>
        illustration(
          stones(140, 185, 230, 275, 320, 365),
          artAt("die", 80, 62, 78),
          artAt("pawn-YELLOW", 66, 140, 66),
          artAt("steps", 24, 365, 95),
        ),
      text: [
        "Roll the die and walk that many steps, any way you like. You may stop early on a world.",
        "Lance le dé et avance d’autant de pas, où tu veux. Tu peux t’arrêter plus tôt sur un monde.",
      ],
    },
    {
      picture: () =>
        illustration(
          island("nature", "magnifier", 80, 75),
          artAt("secret", 76, 200, 75),
          artAt("suitcase", 96, 320, 75),
        ),
      text: [
        "On a world, answer its card. Get it right, and its object goes in your suitcase.",
        "Sur un monde, réponds à sa carte. Si c’est juste, son objet va dans ta valise.",
      ],
    },
    {
      picture: () =>
        illustration(
          artAt("pawn-RED", 64, 50, 90),
          artAt("pawn-YELLOW", 64, 118, 90),
          artAt("umbrella", 110, 200, 72),
          artAt("pawn-GREEN", 64, 282, 90),
          artAt("pawn-BLUE", 64, 350, 90),
        ),
      text: [
        "On a red space everybody plays for an umbrella, and you roll again. An umbrella buys two more steps.",
        "Sur une case rouge, tout le monde joue pour un parapluie, et tu relances. Un parapluie donne deux pas de plus.",
      ],
    },
    {
      picture: () =>
        illustration(
          artAt("suitcase", 80, 90, 100),
          artAt("confetti", 90, 310, 70),
          artAt("balloon", 136, 200, 75),
        ),
      text: [
        "With all seven objects, say “Je pars voyager !”: you are off on your travels!",
        "Avec les sept objets, annonce « Je pars voyager ! ».",
      ],
    },
  ],
  more: [
    "The round is then finished. If several suitcases are full, whoever has kept the most umbrellas wins.",
    "On finit alors le tour. Si plusieurs valises sont pleines, celui qui a gardé le plus de parapluies gagne.",
  ],
};
