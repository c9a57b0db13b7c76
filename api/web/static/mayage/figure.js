// A card's drawing. Its module is fetched when first needed; until then the card says it in words.

import { redraw } from "../ui/dom.js";

/** @type {typeof import("./on-demand/figures.js") | undefined} */
let figures;
let isAskedFor = false;

/** @param {Figure} figure @param {string} lang @returns {View} Nothing, while the module is missing. */
export function figureView(figure, lang) {
  if (!isAskedFor) {
    isAskedFor = true;
    import("./on-demand/figures.js").then(
      (module) => {
        figures = module;
        redraw();
      },
      () => {}, // the words are enough to answer
    );
  }
  return figures?.illustrated(figure, lang);
}
