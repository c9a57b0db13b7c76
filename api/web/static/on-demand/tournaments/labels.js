// What a tournament, its entrants and its times are called, on all of its screens.

import { serverNow } from "../../net/session.js";
import { playerName } from "../../ui/players.js";
import { language } from "../../words/index.js";
import { counted, t } from "./words.js";

/** @param {TournamentListing} tournament */
export const titleOf = ({ name, hasTypedName }) => (hasTypedName ? name : t("cup", { name }));

/** Several of the server's bots of one level may enter, so each keeps its own name. @param {EntrantName} entrant */
export function entrantName({ nickname, player }) {
  if (player.botLevel) return `${player.name} (${t(`level.${player.botLevel}`)})`;
  return nickname ?? playerName(player);
}

/** @param {EntrantName[]} entrants */
export const entrantNames = (entrants) =>
  new Intl.ListFormat(language()).format(entrants.map(entrantName));

/** @param {Pick<TournamentListing, "status">} tournament */
export const isOver = ({ status }) => status === "FINISHED" || status === "CANCELLED";

/** @param {Tournament} tournament */
export const isInLastRound = ({ round, rounds }) => round !== null && round === rounds;

/** Somebody who has only a private tournament's code sees neither its nicknames nor its games. @param {Tournament} tournament */
export const isOutsider = ({ visibility, inviteCode }) => visibility === "PRIVATE" && !inviteCode;

/** Not while their own game is running. @param {Tournament} tournament @param {TournamentEntry} entry */
export const mayWatch = (tournament, entry) => !isOutsider(tournament) && !entry.game;

/** @param {TournamentListing} tournament */
export const termsOf = ({ format, rounds, minutes, rated, forBots, repeat }) =>
  [
    format === "ROUNDS" ? counted("rounds", rounds ?? 0) : t("arenaOf", { minutes: minutes ?? 0 }),
    rated ? t("rated") : "",
    forBots ? t("forBots") : "",
    repeat ? t(`repeat.${repeat}`) : "",
  ].filter(Boolean);

/** In the device's time zone, and in its region's way where that is the page's language. @param {string} instant */
export function dayAndTime(instant) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language())) ?? language();
  return new Date(instant).toLocaleString(locale, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {string} instant */
export const secondsUntil = (instant) =>
  Math.max(0, Math.ceil((Date.parse(instant) - serverNow()) / 1000));

/** Such as 4:05, or 1:04:05. @param {string} instant */
export function timeLeft(instant) {
  const seconds = secondsUntil(instant);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
