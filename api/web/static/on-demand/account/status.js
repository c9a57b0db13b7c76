// What the server knows of the viewer's account.

import { query } from "../../net/api.js";
import { session, sessionEvents } from "../../net/session.js";
import { redraw } from "../../ui/dom.js";
import { ownPrefix, storedKeys } from "./device-data.js";

/**
 * Follows whoever is signed in. It never answers with the login of the person before.
 * @param {AbortSignal} signal
 */
export async function accountStatus(signal) {
  /** @type {{player?: string, login?: string | null, hasGamesOrUploads?: boolean}} */
  let known = {};

  async function refresh() {
    const asked = session();
    const answer = asked && (await query("{ myAccount { login hasGamesOrUploads } }"));
    if (asked?.token !== session()?.token) return; // the change has asked again
    known = { player: asked?.player.id, ...answer?.myAccount };
    redraw();
  }

  const isCurrent = () => known.player === session()?.player.id;
  const hasUnsavedWork = () => storedKeys(ownPrefix(known.player ?? "")).length > 0;

  sessionEvents.addEventListener("change", refresh, { signal });
  await refresh();
  return {
    refresh,
    login: () => (isCurrent() && known.login) || null,
    isGuestWithGames: () =>
      Boolean(isCurrent() && !known.login && (known.hasGamesOrUploads || hasUnsavedWork())),
  };
}
