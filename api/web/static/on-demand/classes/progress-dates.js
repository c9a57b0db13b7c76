// The dates for which progress is shown.

import { serverNow } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { choice, field } from "../../ui/widgets.js";
import { dayName, onValue } from "./parts.js";
import { t } from "./words.js";

const DAY_MILLISECONDS = 24 * 3600 * 1000;

/** @typedef {{since: string | null, until: string | null}} Dates */

/** @param {Dates} dates @param {string} timeZone @param {(changes: Partial<Dates>) => unknown} set */
export function datesPanel(dates, timeZone, set) {
  // Sweden writes its dates as the API does.
  const today = new Date(serverNow()).toLocaleDateString("sv", { timeZone });
  const daysAgo = (/** @type {number} */ days) =>
    new Date(Date.parse(today) - days * DAY_MILLISECONDS).toISOString().slice(0, 10);
  /** @type {[string | null, string][]} */
  const periods = [
    [null, t("allTime")],
    [daysAgo(90), t("lastMonths")],
    [daysAgo(27), t("lastWeeks")],
    [today, t("today")],
  ];
  const dayField = (/** @type {keyof Dates} */ name) =>
    field(t(name), {
      type: "date",
      // Not `value`, which would wipe a day that is half typed.
      created: (/** @type {HTMLInputElement} */ input) => {
        input.defaultValue = dates[name] ?? "";
      },
      onchange: onValue((value) => set({ [name]: validDay(value) })),
    });
  /** @param {string | null} since */
  function choose(since) {
    const [from, to] = document.querySelectorAll("input[type=date]");
    Object.assign(from, { value: since ?? "" });
    Object.assign(to, { value: "" });
    return set({ since, until: null });
  }
  return h(
    "section.panel",
    {},
    h(
      "div.filters",
      {},
      choice(t("period"), periods, dates.until ? "" : dates.since, choose),
      h("div.days", {}, dayField("since"), dayField("until")),
    ),
    h("small.quiet", {}, t("datesKey", { timeZone })),
  );
}

/** @param {string | null} text */
export function validDay(text) {
  const isDay = text && /^2\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
  return isDay && new Date(text).toISOString().startsWith(text) ? text : null;
}

/** @param {Dates} dates */
export function periodName({ since, until }) {
  const days = { since: since ? dayName(since) : "", until: until ? dayName(until) : "" };
  if (since) return t(until ? "between" : "fromDay", days);
  return t(until ? "untilDay" : "allTime", days);
}
