// Who sits where.

import { session } from "../net/session.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/players.js";
import { language, t } from "../words/index.js";

/** @type {Color[]} */
export const COLORS = ["RED", "YELLOW", "GREEN", "BLUE"];
/** @type {BotLevel[]} */
export const BOT_LEVELS = ["EASY", "MEDIUM", "HARD"];

/**
 * Seats that share a device share a player too, so they are named after their pawns. So are all of a
 * private game's for an outsider, such as a projector: it may not read the nicknames, and the table
 * does not go by its players' public names.
 * @param {Listing & Partial<Pick<Game, "inviteCode" | "lessonId" | "tournamentId">>} game @param {Color} color
 */
export function nameOf({ seats, visibility, inviteCode, lessonId, tournamentId }, color) {
  const seat = seats.find((each) => each.color === color);
  if (seat?.botLevel) return playerName({ ...seat.player, botLevel: seat.botLevel });
  if (lessonId) return seat?.pupil?.name ?? t(`pawn.${color}`);
  if (visibility === "PRIVATE" && inviteCode === null && !tournamentId) return t(`pawn.${color}`);
  const isAlone = seats.filter((each) => each.player.id === seat?.player.id).length === 1;
  return seat?.nickname ?? (seat && isAlone ? playerName(seat.player) : t(`pawn.${color}`));
}

/** A pupil's picture, for those who cannot read their name yet. @param {{picture: string} | null | undefined} pupil */
export const pupilPicture = (pupil) =>
  pupil && h("span.pupil-picture", { "aria-hidden": "true" }, pupil.picture);

/** @param {Listing} game @param {Color} color */
export const pictureOf = ({ seats }, color) =>
  pupilPicture(seats.find((seat) => seat.color === color && !seat.botLevel)?.pupil);

/** @param {Listing} game @param {Color[]} colors */
export const namesOf = (game, colors) =>
  new Intl.ListFormat(language()).format(colors.map((color) => nameOf(game, color)));

/** @param {Game} game */
export const isHost = (game) => game.host !== null && game.host.id === session()?.player.id;

/** @param {Game} game */
export const isMember = (game) => isHost(game) || game.myColors.length > 0;

/** By their seat's name, which is the one that the others know. @param {Game} game */
export function hostName(game) {
  const seat = game.seats.find((each) => each.player.id === game.host?.id);
  return seat ? nameOf(game, seat.color) : t("theHost");
}

/** A state needs its own `turn` only if several seats may act at once. @param {Game} game @returns {Color | undefined} */
export const turnOf = (game) => game.state?.turn ?? game.waitingFor[0];

/** @param {Listing} game */
export const hasEnded = (game) => game.status === "FINISHED" || game.status === "ABORTED";

/** Sorts pawns so that the one in turn is drawn last, on top of the others. @template {{color: Color}} T @param {T[]} pawns @param {Color | null} turn */
export const inTurnOnTop = (pawns, turn) =>
  [...pawns].sort((one, other) => Number(one.color === turn) - Number(other.color === turn));

/** Where a pawn stands among those on the same spot, from -1 to 1 each way. @param {number} index @param {number} count */
export function pawnOffset(index, count) {
  const angle = (2 * Math.PI * index) / count + (count === 2 ? 0 : Math.PI / 4);
  return count === 1 ? [0, 0] : [-Math.cos(angle), -Math.sin(angle)];
}
