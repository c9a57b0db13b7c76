// The way on from a table that keeps somebody waiting: another game of the same kind.

import { gameAddress, go } from "../ui/navigation.js";
import { button } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { againstBot } from "./create-table.js";
import { descriptorOf } from "./descriptors.js";

/**
 * A child at a private table is offered a bot, never strangers.
 * @param {Game} game @param {() => Promise<boolean> | boolean} [leave] Gives false if it fails.
 */
export function otherGameButton(game, leave = () => true) {
  const descriptor = descriptorOf(game);
  const search = async () => (await leave()) && go(`/match/${descriptor.slug}`, { replace: true });
  const playBot = async () =>
    (await leave()) && go(gameAddress(await againstBot(descriptor, "EASY")), { replace: true });
  if (game.visibility === "PUBLIC") return button(t("onlineInstead"), search, { icon: "globe" });
  return descriptor.hasBots && button(t("botInstead"), playBot, { icon: "robot" });
}
