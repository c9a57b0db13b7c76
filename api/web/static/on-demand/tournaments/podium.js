// The first three places. Entrants who are level share a step.

import { h } from "../../ui/dom.js";
import { art } from "../../ui/widgets.js";
import { entrantName } from "./labels.js";
import { counted, t } from "./words.js";

const NAMES_ON_A_STEP = 4;

/** @param {Entrant[]} leaders */
export function podium(leaders) {
  const steps = [1, 2, 3]
    .map((rank) => leaders.filter((each) => each.rank === rank && each.points > 0))
    .filter((entrants) => entrants.length > 0);
  return steps.length > 0 && h("ol.podium", { "aria-label": t("podium") }, steps.map(step));
}

/** @param {Entrant[]} entrants */
function step(entrants) {
  const [{ rank, points }] = entrants;
  return h(
    "li",
    { class: `podium-${rank}` },
    rank === 1 && h("div.row", {}, art("confetti"), art("trophy", "huge"), art("confetti")),
    entrants.slice(0, NAMES_ON_A_STEP).map((each) => h("b", {}, entrantName(each))),
    entrants.length > NAMES_ON_A_STEP && h("small", {}, t("andOthers")),
    h("div.podium-step", { class: `rank-${rank}` }, h("b", {}, rank), counted("points", points)),
  );
}
