// A sanction in plain words: what, why and until when.

import { serverNow } from "../../../net/session.js";
import { h } from "../../../ui/dom.js";
import { fromNow } from "../../../words/index.js";
import { dateAndTime } from "../presentation.js";
import { t } from "./words.js";

/** @param {string} time */
export const secondsUntil = (time) => (Date.parse(time) - serverNow()) / 1000;

/** @param {Sanction} sanction */
export const headline = ({ kind, isInForce }) =>
  kind === "WARNING" || isInForce ? t(`now.${kind}`) : t(`over.${kind}`);

/** The operator may have given no reason. @param {Sanction} sanction */
export const terms = ({ kind, reason, until, isInForce }) => [
  reason && h("p.reason", {}, t(kind === "WARNING" || isInForce ? "why" : "whyItWas", { reason })),
  isInForce && h("p", {}, until ? ending(until) : t("hasNoEnd")),
];

/** @param {string} until */
function ending(until) {
  const seconds = secondsUntil(until);
  const time = dateAndTime(until, "long");
  return seconds > 0 ? t("endsIn", { time, when: fromNow(seconds) }) : t("endsOn", { time });
}
