// A player's wins, and how they ranked against each rival.

import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players.js";
import { button, panel } from "../../ui/widgets.js";
import { number, RATE, rateBar, track } from "../charts.js";
import { t } from "../words.js";

const RIVALS_SHOWN = 10;

// More rivals than are shown, as each level of bot is several of them.
export const RECORD = `{
  wins ${RATE} gamesOnOneDevice
  rivals(first: 100) { games ahead level behind rival { id name botLevel isErased } }
}`;

/**
 * @param {PlayerRecord | null} record Null for a visitor who has never played.
 * @param {Player | null} player Null is the viewer.
 * @param {(player: Player | null) => unknown} turnTo
 */
export function recordPanel(record, player, turnTo) {
  const rivals = withBotsByLevel(record?.rivals ?? []).map(
    ({ rival, games, ahead, level, behind }) =>
      h(
        "li.bar.duel",
        { key: rival.id },
        rival.botLevel
          ? h("b", {}, playerName(rival))
          : button(playerName(rival), () => turnTo(rival), { class: "plain", "data-next": true }),
        track({ ahead: ahead / games, level: level / games, behind: behind / games }),
        h("small.quiet", {}, t("duel", { ahead, level, behind })),
      ),
  );
  return panel(
    player ? t("recordOf", { name: playerName(player) }) : t("myRecord"),
    "trophy",
    record?.wins.trials
      ? h("ul.bars", {}, rateBar(t("wins"), record.wins))
      : h("p.quiet", {}, t("noRecord")),
    h("small.quiet", {}, t(player ? "otherRecordKey" : "myRecordKey")),
    Boolean(record?.gamesOnOneDevice) &&
      h("p", {}, t("onOneDevice", { games: number(record?.gamesOnOneDevice ?? 0) })),
    rivals.length > 0 && [h("h3", {}, t("headToHead")), h("ul.bars", { key: "rivals" }, rivals)],
    player && button(t("myRecord"), () => turnTo(null), { icon: "back", "data-next": true }),
  );
}

/** The server has a bot for each level and colour, but a child knows one for each level. @param {PlayerRecord["rivals"]} rivals */
function withBotsByLevel(rivals) {
  /** @type {Map<string, PlayerRecord["rivals"][number]>} */
  const merged = new Map();
  for (const met of rivals) {
    const key = met.rival.botLevel ?? met.rival.id;
    const total = { ...met };
    for (const count of /** @type {const} */ (["games", "ahead", "level", "behind"]))
      total[count] += merged.get(key)?.[count] ?? 0;
    merged.set(key, total);
  }
  return [...merged.values()].sort((one, other) => other.games - one.games).slice(0, RIVALS_SHOWN);
}
