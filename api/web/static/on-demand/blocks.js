// Blocking somebody at a table, and the profile's list of those who are blocked.

import { query, request } from "../net/api.js";
import { REFUSAL } from "../net/documents.js";
import { session, sessionEvents } from "../net/session.js";
import { ask } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { showNotice } from "../ui/notices.js";
import { playerName } from "../ui/players.js";
import { button, panel } from "../ui/widgets.js";
import { t } from "./words.js";

/** @param {"blockPlayer" | "unblockPlayer"} name @param {Player} player */
const send = (name, { id }) =>
  request(`mutation ($id: ID!) { result: ${name}(playerId: $id) { ${REFUSAL} } }`, { id });

/** The profile knows no nickname, so the player's own name is given too. @param {Game} game @param {Player} player */
export function nameAt(game, player) {
  const nickname = game.seats.find((seat) => seat.player.id === player.id)?.nickname;
  return nickname ? `${nickname} (${playerName(player)})` : playerName(player);
}

/** @param {Game} game @param {Player} player */
export async function block(game, player) {
  await send("blockPlayer", player);
  showNotice(t("hasBlocked", { name: nameAt(game, player) }));
}

/** @param {Game} game @param {Opponent[]} opponents */
export function offerToBlock(game, opponents) {
  ask(
    t("blockWhom"),
    opponents.map(({ player }) => [
      t("blockName", { name: nameAt(game, player) }),
      () => block(game, player),
    ]),
    t("blockEffect"),
  );
}

/** @param {AbortSignal} signal */
export async function blockList(signal) {
  /** @type {Player[]} */
  let blocked = [];

  async function load() {
    const answer = session() && (await query("{ myAccount { blocked { id name isErased } } }"));
    blocked = answer?.myAccount?.blocked ?? [];
    redraw();
  }

  /** @param {Player} player */
  async function unblock(player) {
    await send("unblockPlayer", player);
    showNotice(t("hasUnblocked", { name: playerName(player) }));
    await load();
  }

  /** @param {Player} player */
  const row = (player) =>
    h(
      "li.entry",
      { key: player.id },
      h("span", {}, h("b", {}, playerName(player))),
      button(t("unblock"), () => unblock(player), {
        "aria-label": t("unblockName", { name: playerName(player) }),
        "data-next": true,
      }),
    );

  await load();
  sessionEvents.addEventListener("change", load, { signal });
  return () =>
    panel(
      t("blocked"),
      "no-entry",
      blocked.length ? h("ul.entries", {}, blocked.map(row)) : h("p.quiet", {}, t("nobodyBlocked")),
    );
}
