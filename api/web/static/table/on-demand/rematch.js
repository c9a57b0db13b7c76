// The end screen's part about playing again: asking, waiting, and following the new game.

import { request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { Refused, withRetries } from "../../net/http.js";
import { h } from "../../ui/dom.js";
import { gameAddress, go, link, projectorAddress } from "../../ui/navigation.js";
import { waiting } from "../../ui/waiting.js";
import { art, button } from "../../ui/widgets.js";
import { otherGameButton } from "../other-games.js";
import { hostName, isMember, namesOf } from "../seats.js";
import { t } from "./words.js";

const REMATCH = `mutation ($id: ID!) { result: rematch(gameId: $id) { ... on GameUpdate { game { id } } ${REFUSAL} } }`;

/** @param {Game} game A finished one. @param {import("../presence.js").TablePresence} presence @param {boolean} isProjector */
export function rematchOffer(game, presence, isProjector) {
  // A game master, or the owner of the cards, must open the new table. Until then the page waits.
  let awaitsHost = false;
  let wasOpen = false;

  async function ask() {
    try {
      const { id } = (await withRetries(() => request(REMATCH, { id: game.id }))).game;
      if (!presence.signal.aborted) go(gameAddress(id));
    } catch (error) {
      awaitsHost = error instanceof Refused && error.refusal.reason === "REMATCH_HOST_FIRST";
      if (!awaitsHost) throw error;
      if (presence.rematch) queueMicrotask(follow); // the host has asked meanwhile
    }
  }

  /** A player is taken to a game that starts under their eyes, but not on coming Back from it. */
  function follow() {
    const { rematch } = presence;
    if (rematch?.status === "PLAYING" && isProjector) {
      go(projectorAddress(rematch.gameId, rematch.inviteCode), { replace: true });
    } else if (rematch?.status === "PLAYING" && rematch.joined && wasOpen) {
      go(gameAddress(rematch.gameId));
    } else if (rematch && awaitsHost) {
      awaitsHost = false;
      ask();
    }
    wasOpen = rematch?.status === "OPEN";
  }
  presence.onRematch = follow;
  queueMicrotask(follow);

  const mayAsk = isMember(game) && !isProjector;
  const main = { icon: "turn", class: "go big", "data-next": true };
  const askButton = () => mayAsk && button(t("rematch"), ask, main);

  /** @param {Rematch} rematch */
  function followLink({ gameId, inviteCode, joined }) {
    const address = isProjector
      ? projectorAddress(gameId, inviteCode)
      : gameAddress(gameId, joined ? null : inviteCode);
    return joined && !isProjector
      ? link("button go big", address, art("play"), t("goToRematch"))
      : link("button", address, art("eye"), t("watchRematch"));
  }

  /** @returns {[news: string, action: View]} */
  function offer() {
    const { rematch, rematchWantedBy: taken } = presence;
    if (!rematch) return ["", askButton()];
    const isOpen = rematch.status === "OPEN";
    const lostSeats = game.myColors.length > 0 && game.myColors.every((c) => taken.includes(c));
    if (mayAsk && !rematch.joined && (lostSeats || !isOpen)) {
      return [t("rematchWithoutYou"), [followLink(rematch), otherGameButton(game)]];
    }
    if (!isOpen) {
      const news = rematch.status === "PLAYING" ? "rematchStarted" : "rematchPlayed";
      return [t(news), followLink(rematch)];
    }
    if (!mayAsk) return [t("rematchComing"), null];
    if (rematch.joined) return [t("waitingForOthers"), followLink(rematch)];
    const eager = game.seats
      .filter((seat) => !seat.botLevel && taken.includes(seat.color))
      .map((seat) => seat.color);
    const names = namesOf(game, eager);
    return [eager.length ? t("wantsRematch", { names }) : t("rematchOffered"), askButton()];
  }

  return () => {
    if (awaitsHost) {
      const cancel = () => {
        awaitsHost = false;
      };
      return waiting({
        whom: t("waitingForOffer", { name: hostName(game) }),
        onward: otherGameButton(game),
        back: button(t("cancel"), cancel),
      });
    }
    const [news, action] = offer();
    return h(
      "div.rematch",
      {},
      h("div", { role: "status" }, news && h("p.tag", {}, news)),
      h("div.row", {}, action),
    );
  };
}
