// A card's drawing or pictures. Each module is fetched for the first card that needs it, and until
// then the card says it in words.

import { redraw } from "../ui/dom.js";
import { withStyles } from "../ui/on-demand.js";

/** @template Module @param {"figure" | "pictures"} part @param {() => Promise<Module>} load */
function moduleFor(part, load) {
  /** @type {Module | undefined} */
  let module;
  let isAskedFor = false;
  return (/** @type {Card} */ card) => {
    if (!card[part]) return undefined;
    if (!isAskedFor) {
      isAskedFor = true;
      load().then(
        (loaded) => {
          module = loaded;
          redraw();
        },
        () => {}, // the words are enough to answer
      );
    }
    return module;
  };
}

export const figures = moduleFor("figure", () => import("./on-demand/figures.js"));
export const pictures = moduleFor("pictures", () =>
  withStyles(
    import("./on-demand/card-pictures.js"),
    new URL("on-demand/card-pictures.css", import.meta.url),
  ),
);
