// What a moderator's screens and a player's have in common.

import { withStyles } from "../../ui/on-demand.js";
import { language } from "../../words/index.js";

const STYLES = new URL("styles.css", import.meta.url);

/** @template T @param {Promise<T>} loading */
export const styled = (loading) => withStyles(loading, STYLES);

/** With a picture each, for those who cannot read yet. @type {Record<ReportReason, string>} */
export const REASON_ICONS = { STALLING: "snail", PESTERING: "speech", CHEATING: "die" };
/** @type {Record<Sanction["kind"], string>} */
export const SANCTION_ICONS = { WARNING: "shield", MUTE: "speech", BAN: "no-entry" };

/** In the device's time zone, with the year only if it is another. @param {string} time @param {"long" | "short"} month */
export function dateAndTime(time, month = "short") {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(language(), {
    year,
    month,
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {Sanction[]} sanctions @param {Sanction["kind"]} kind */
export const inForce = (sanctions, kind) =>
  sanctions.find((sanction) => sanction.kind === kind && sanction.isInForce);
