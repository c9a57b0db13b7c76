// A game's rules in pictures.

import { descriptorAt } from "../../table/descriptors.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art } from "../../ui/widgets.js";
import { t, translate } from "../../words/index.js";

/** @type {Page} */
export function page(route) {
  const { slug, name, pitch, howToPlay } = descriptorAt(route);
  const { steps, more } = howToPlay ?? { steps: [], more: pitch };
  return () =>
    h(
      "div.home",
      {},
      h("h1", {}, t("howTo", { game: translate(name) })),
      h(
        "ol.columns",
        {},
        steps.map(({ picture, text }, index) =>
          h(
            "li.box",
            { class: slug },
            picture(),
            h("p.step", {}, h("span.rank.rank-1", {}, index + 1), translate(text)),
          ),
        ),
      ),
      more && h("p.panel", {}, translate(more)),
      h("div.row", {}, link("button go big", "/", art("play"), t("letsPlay"))),
    );
}
