// Subscribes to the viewer's own part in a tournament. It also tells an arena that they are present.

import { session, sessionEvents } from "../../net/session.js";
import { subscribe } from "../../net/socket.js";
import { MY_ENTRY } from "./documents.js";

/** @type {TournamentEntry} */
const OUTSIDER = { isHost: false, entrant: null, game: null };

/**
 * @param {GameRef} ref @param {AbortSignal} signal
 * @returns {() => TournamentEntry | null} Null until it is known.
 */
export function liveEntry(ref, signal) {
  let player = session()?.player.id;
  let entry = player ? null : OUTSIDER;
  let following = new AbortController();

  function follow() {
    following.abort();
    following = new AbortController();
    if (player !== session()?.player.id) entry = OUTSIDER;
    player = session()?.player.id;
    if (!player) return;
    const { code } = ref;
    subscribe(following.signal, {
      query: MY_ENTRY,
      variables: () => ref,
      next: (update) => {
        entry = update;
      },
      // The page may have learnt the code since. If not, the tournament's subscription says why.
      failed: () => {
        if (code === ref.code) entry = OUTSIDER;
        else follow();
      },
    });
  }

  follow();
  sessionEvents.addEventListener("change", follow, { signal });
  signal.addEventListener("abort", () => following.abort());
  return () => entry;
}
