// Follows the player's sanctions and reports. What shows them is loaded only if there are some.

import { onDemand } from "../ui/on-demand.js";
import { CONDUCT } from "./documents.js";
import { session, sessionEvents } from "./session.js";
import { subscribe } from "./socket.js";

const loadNews = () =>
  onDemand(import("../on-demand/moderation/player/news.js").then((news) => news.conductNews()));

let following = new AbortController();
/** @type {Conduct | undefined} */
let conduct;
/** @type {ReturnType<typeof loadNews> | undefined} */
let news;

export function followConduct() {
  sessionEvents.addEventListener("change", followConduct); // added only once
  following.abort();
  following = new AbortController();
  conduct = undefined;
  if (!session()) return;
  subscribe(following.signal, {
    query: `subscription { conductUpdates ${CONDUCT} }`,
    next(value) {
      conduct = value;
      if (value.sanctions.length || value.reports.length) news ??= loadNews();
    },
  });
}

export const conductView = () => conduct && news?.ready?.view(conduct);

/** Answers a muted player with the mute itself, and says whether it could. @param {Refusal} refusal */
export const explainsRefusal = ({ reason }) =>
  reason === "MUTED" && conduct && news?.ready?.repeatMute(conduct);
