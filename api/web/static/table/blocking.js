// The button with which a member of a table blocks another.

import { session } from "../net/session.js";
import { showNotice } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { isHost } from "./seats.js";

/** The server's own bots cannot be blocked. @param {Game} game */
export function blockButton(game) {
  if (game.lessonId) return null;
  const seated = game.seats.filter((seat) => !seat.botLevel).map((seat) => seat.player);
  const everybody = game.host ? [...seated, game.host] : seated;
  const others = [...new Map(everybody.map((player) => [player.id, player])).values()].filter(
    (player) => player.id !== session()?.player.id,
  );
  if (!others.length || !(isHost(game) || game.myColors.length)) return null;
  const offer = () =>
    import("../on-demand/blocks.js").then(
      ({ offerToBlock }) => offerToBlock(game, others),
      () => showNotice(t("notLoaded")),
    );
  return button(t("block"), offer, { icon: "no-entry", class: "plain" });
}
