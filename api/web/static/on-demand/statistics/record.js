// A player's wins, and how they ranked against each rival.

import { h } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { rateBar, track } from "../charts.js";
import { t } from "../words.js";

/**
 * @param {PlayerRecord | null} record Null for a visitor who has never played.
 * @param {Player | null} player Null is the viewer.
 * @param {(player: Player | null) => unknown} turnTo
 */
export function recordPanel(record, player, turnTo) {
  const rivals = (record?.rivals ?? []).map(({ rival, games, ahead, level, behind }) =>
    h(
      "li.bar.duel",
      { key: rival.id },
      button(rival.name, () => turnTo(rival), { class: "plain", "data-next": true }),
      track({ ahead: ahead / games, level: level / games, behind: behind / games }),
      h("small.quiet", {}, t("duel", { ahead, level, behind })),
    ),
  );
  return panel(
    player ? t("recordOf", { name: player.name }) : t("myRecord"),
    "trophy",
    record?.wins.trials
      ? h("ul.bars", {}, rateBar(t("wins"), record.wins))
      : h("p.quiet", {}, t("noRecord")),
    rivals.length > 0 && [h("h3", {}, t("headToHead")), h("ul.bars", { key: "rivals" }, rivals)],
    player && button(t("myRecord"), () => turnTo(null), { icon: "back", "data-next": true }),
  );
}
