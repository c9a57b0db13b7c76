// What a table is told when a clock runs out.

import { t } from "../words/index.js";
import { nameOf, namesOf } from "./seats.js";

/**
 * The sentences about the last timeout of an update, or none.
 * @param {Game} before Its seats still have the names of those who have just lost them.
 * @param {GameUpdate} update
 */
export function timeoutNews(before, { game, events }) {
  const timeouts = events.flatMap((event) => (event.__typename === "TurnTimedOut" ? event : []));
  const at = timeouts[timeouts.length - 1]?.at;
  if (!at) return [];
  const late = timeouts.filter((event) => event.at === at).map((event) => event.color);
  const ousted = events.flatMap((event) =>
    event.at === at && (event.__typename === "PlayerResigned" || event.__typename === "BotTookOver")
      ? event.color
      : [],
  );
  if (ousted.length)
    return ousted.map((color) => t("timeout.out", { name: nameOf(before, color) }));
  const warned = late.filter(
    (color) => game.lastChance.includes(color) && game.myColors.includes(color),
  );
  return [
    t("timeout.told", { names: namesOf(before, late) }),
    warned.length > 0 && t("timeout.warning"),
  ].filter(Boolean);
}
