// A class's progress over some dates. The dates and the pupil shown are in the address.

import { query } from "../../net/api.js";
import { serverNow } from "../../net/session.js";
import { h, redraw } from "../../ui/dom.js";
import { go, link } from "../../ui/navigation.js";
import { showNotice } from "../../ui/notices.js";
import { art, button, choice, errorScreen, field, panel, save } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { dayName, heading, ifTaught, onValue } from "./parts.js";
import { OVERVIEW, PRINTED, PUPIL, SHEET } from "./progress-documents.js";
import { weekChart } from "./progress-figures.js";
import { gridPanel, mostMissedPanel, suggestionsPanel } from "./progress-grid.js";
import { pupilSheet } from "./pupil-sheet.js";
import { change, viewersData } from "./requests.js";
import { t } from "./words.js";

const DAY_MILLISECONDS = 24 * 3600 * 1000;

/** @typedef {{since: string | null, until: string | null}} Dates */

/** @param {string} id @param {URLSearchParams} address @param {AbortSignal} signal */
export async function progressPage(id, address, signal) {
  /** @type {Dates} */
  const dates = { since: validDay(address.get("since")), until: validDay(address.get("until")) };
  const isBackwards = () => Boolean(dates.since && dates.until && dates.since > dates.until);
  const variables = () => ({ id, ...(isBackwards() ? {} : dates) });
  const pupilId = address.get("pupil");
  const wanted = pupilId ? PUPIL : OVERVIEW;
  const data = await viewersData(
    wanted,
    () => ({ ...variables(), ...(pupilId && { pupilId }) }),
    signal,
  );

  /** @param {string | null} pupil */
  function addressOf(pupil) {
    const given = Object.entries({ ...dates, pupil }).flatMap(([name, value]) =>
      value ? `${name}=${value}` : [],
    );
    return `/classes/${id}/progress${given.length ? "?" : ""}${given.join("&")}`;
  }

  /** @param {Partial<Dates>} changes */
  function setDates(changes) {
    Object.assign(dates, changes);
    history.replaceState(null, "", addressOf(null));
    return data.reload();
  }

  async function download() {
    const answer = await query(SHEET, { ...variables(), language: language().toUpperCase() });
    if (answer.class) save(answer.class.progressCsv);
  }

  /** Only paper needs every pupil's weeks and cards. @param {ClassProgress} found */
  async function printAll(found) {
    /** @type {PupilProgress[]} */
    const details = (await query(PRINTED, variables())).class?.progress ?? [];
    found.printed = found.progress.flatMap((each) => {
      const more = details.find(({ pupil }) => pupil.id === each.pupil.id);
      return more ? { ...more, ...each, overruled: [] } : [];
    });
    redraw();
    setTimeout(print); // once the pages are drawn
  }

  /** @param {PupilProgress} progress @param {number} level */
  async function accept(progress, level) {
    const { pupil } = progress;
    await change("setPupilLevel", { pupilId: pupil.id, level });
    Object.assign(progress, { pupil: { ...pupil, level }, suggestedLevel: null });
    showNotice(t("levelSet", { name: pupil.name, level }));
  }

  /** @param {RecordedAnswer} answer @param {boolean} passed */
  async function overrule(answer, passed) {
    await change("overruleAnswer", { answerId: answer.id, passed });
    showNotice(t(passed ? "countedRight" : "countedWrong"));
    await data.reload();
  }

  /** @param {ClassProgress} found */
  function overview({ progress, weeks, mostMissed }) {
    if (isBackwards()) return nothing(t("backwards"));
    if (!progress.some((each) => each.tried || each.unanswered))
      return nothing(t("noProgress"), t("noProgressNote"));
    const chart = weekChart(weeks);
    return [
      gridPanel(progress, (pupil) => go(addressOf(pupil.id))),
      h(
        "div.charts",
        {},
        chart && panel(t("classByWeek"), "steps", chart),
        suggestionsPanel(progress, accept),
        mostMissedPanel(mostMissed),
      ),
    ];
  }

  return ifTaught(data, (/** @type {ClassProgress} */ found) => {
    const { name, timeZone, progress } = found;
    const setting = { className: name, period: periodName(dates), timeZone };
    const shown = pupilId && progress[0];
    if (pupilId && !shown)
      return errorScreen(t("noSuchPupil"), link("button go", addressOf(null), t("progress")));
    const printed = shown ? [shown] : (found.printed ?? []);
    const printing = shown
      ? button(t("print"), () => print(), { icon: "quill" })
      : button(t("printAll"), () => printAll(found), { icon: "quill" });
    const onScreen = shown
      ? [
          heading(t("progressOf", { name: shown.pupil.name }), addressOf(null), name, printing),
          pupilSheet(shown, { ...setting, overrule }),
        ]
      : [
          heading(
            t("progressOf", { name }),
            `/classes/${id}`,
            name,
            printing,
            button(t("downloadSheet"), download, { icon: "chart" }),
          ),
          datesPanel(dates, timeZone, setDates),
          overview(found),
        ];
    return [
      h(
        "div.home.classes.on-screen",
        { class: `${shown ? "" : "wide"} ${printed.length ? "unprinted" : ""}` },
        onScreen,
      ),
      h(
        "div.on-paper",
        {},
        printed.map((each) => pupilSheet(each, setting)),
      ),
    ];
  });
}

/** @param {Dates} dates @param {string} timeZone @param {(changes: Partial<Dates>) => unknown} set */
function datesPanel(dates, timeZone, set) {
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
function validDay(text) {
  const isDay = text && /^2\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
  return isDay && new Date(text).toISOString().startsWith(text) ? text : null;
}

/** @param {Dates} dates */
function periodName({ since, until }) {
  const days = { since: since ? dayName(since) : "", until: until ? dayName(until) : "" };
  if (since) return t(until ? "between" : "fromDay", days);
  return t(until ? "untilDay" : "allTime", days);
}

/** @param {string} why @param {string} [advice] */
function nothing(why, advice) {
  return h(
    "div.panel.lone",
    { role: "status" },
    art("snail", "huge"),
    h("h2", {}, why),
    advice && h("p", {}, advice),
  );
}
