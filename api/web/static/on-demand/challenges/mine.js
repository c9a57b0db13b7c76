// The player's own challenges. One that they have sent is followed from any page until it is
// answered, because its game starts, with a clock, as soon as the rival accepts.

import { GAMES } from "../../games.js";
import { session, sessionEvents } from "../../net/session.js";
import { subscribe } from "../../net/socket.js";
import { isKnown } from "../../table/descriptors.js";
import { gameAddress, go } from "../../ui/navigation.js";
import { showNotice } from "../../ui/notices.js";
import { playerName } from "../../ui/players.js";
import { t } from "./words.js";

/**
 * @typedef {{id: string, status: string, kind: Kind, rated: boolean, turnSeconds: number, rules: any,
 *   gameId: string | null, challenger: Player, rival: Player}} Challenge
 */

export const PLAYER = "{ id name isErased }";
const RULES = GAMES.map(({ selections }) => selections.RULES).join(" ");
const MINE = `subscription { challengeUpdates {
  id status kind rated turnSeconds gameId rules { ${RULES} } challenger ${PLAYER} rival ${PLAYER}
} }`;

/** @type {Challenge[]} */
let mine = [];
/** Only the end of one that this tab has sent or shown is news. @type {Set<string>} */
const awaited = new Set();
/** @type {AbortController | null} */
let following = null;
let isHome = false;

export const pendingChallenges = () => mine.filter(({ status }) => status === "PENDING");

/** @param {Challenge} challenge */
export const isSent = ({ challenger }) => challenger.id === session()?.player.id;

/** @param {AbortSignal} signal The home page's. */
export function followChallenges(signal) {
  if (signal.aborted) return;
  isHome = true;
  follow();
  signal.addEventListener("abort", () => {
    isHome = false;
    for (const each of mine) if (!isSent(each)) awaited.delete(each.id);
    stopIfIdle();
  });
}

/** For one that has just been sent, which a bot may have answered already. @param {string} id */
export function awaitAnswer(id) {
  awaited.add(id);
  follow();
  react();
}

function follow() {
  if (following || !session()) return;
  following = new AbortController();
  subscribe(following.signal, { query: MINE, next: update });
}

function stop() {
  following?.abort();
  following = null;
  mine = [];
}

function stopIfIdle() {
  if (!isHome && awaited.size === 0) stop();
}

/** @param {Challenge[]} list */
function update(list) {
  // Its other player was erased, or it ended long ago while this tab was cut off.
  const gone = pendingChallenges().filter(({ id }) => !list.some((each) => each.id === id));
  mine = [...list.filter(isKnown), ...gone.map((each) => ({ ...each, status: "LAPSED" }))];
  react();
}

function react() {
  for (const challenge of mine) {
    if (challenge.status === "PENDING") notePending(challenge);
    else if (awaited.delete(challenge.id)) tellEnd(challenge);
  }
  stopIfIdle();
}

/** @param {Challenge} challenge */
function notePending(challenge) {
  if (!isHome || awaited.has(challenge.id)) return;
  awaited.add(challenge.id);
  if (!isSent(challenge) && scrollY > 0)
    showNotice(t("invitedAbove", { name: playerName(challenge.challenger) }));
}

/** @param {Challenge} challenge */
function tellEnd(challenge) {
  const { gameId, status, rival } = challenge;
  if (gameId) {
    if (location.pathname !== gameAddress(gameId)) go(gameAddress(gameId));
  } else if (isSent(challenge) && status !== "CANCELLED")
    showNotice(t("noAnswer", { name: playerName(rival) }));
}

sessionEvents.addEventListener("change", () => {
  stop();
  if (isHome || awaited.size > 0) follow();
});
