// A class's progress over some dates. The dates and the pupil shown are in the address.

import { query } from "../../net/api.js";
import { session } from "../../net/session.js";
import { h, redraw } from "../../ui/dom.js";
import { go, link } from "../../ui/navigation.js";
import { showNotice } from "../../ui/notices.js";
import { art, button, errorScreen, panel, save } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { heading, ifTaught } from "./parts.js";
import { datesPanel, periodName, validDay } from "./progress-dates.js";
import { OVERVIEW, PRINTED, PUPIL, SHEET } from "./progress-documents.js";
import { weekChart } from "./progress-figures.js";
import { gridPanel, mostMissedPanel, suggestionsPanel } from "./progress-grid.js";
import { pupilSheet } from "./pupil-sheet.js";
import { change, viewersData } from "./requests.js";
import { t } from "./words.js";

const KEPT_MILLISECONDS = 2 * 60 * 1000;

/** @typedef {import("./progress-dates.js").Dates} Dates */

/**
 * Kept while one pupil is shown, so that going through a class reads its whole year once.
 * @type {{view: string, answer: unknown, at: number} | null}
 */
let overviewLeft = null;

/** @param {string} view Who asks, and for what. */
function takeOverviewLeft(view) {
  const left = overviewLeft;
  overviewLeft = null;
  return left?.view === view && Date.now() - left.at < KEPT_MILLISECONDS ? left.answer : null;
}

/** @param {string} id @param {URLSearchParams} address @param {AbortSignal} signal */
export async function progressPage(id, address, signal) {
  /** @type {Dates} */
  const dates = { since: validDay(address.get("since")), until: validDay(address.get("until")) };
  const isBackwards = () => Boolean(dates.since && dates.until && dates.since > dates.until);
  const variables = () => ({ id, ...(isBackwards() ? {} : dates) });
  const pupilId = address.get("pupil");
  const view = () => JSON.stringify([session()?.token, variables()]);
  const data = await (pupilId
    ? viewersData(PUPIL, () => ({ ...variables(), pupilId }), signal)
    : viewersData(OVERVIEW, variables, signal, takeOverviewLeft(view())));

  /** @param {ClassPupil} pupil */
  function open(pupil) {
    overviewLeft = { view: view(), answer: data.answer, at: Date.now() };
    go(addressOf(pupil.id));
  }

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
    overviewLeft = null;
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
      gridPanel(progress, open),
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
