// One report: its evidence, and what can be done about it.

import { h } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { playerName } from "../../../ui/players.js";
import { art, panel } from "../../../ui/widgets.js";
import { language } from "../../../words/index.js";
import { dateAndTime, REASON_ICONS } from "../presentation.js";
import { actionButton, sanctionButtons } from "./actions.js";
import { gameReview } from "./game-review.js";
import { mainPanel, missing, playerAddress, tag } from "./parts.js";
import { readSanctions, sanctionTags } from "./players.js";
import { REPORT, Reading, read } from "./requests.js";
import { turnTimes } from "./turn-times.js";
import { t } from "./words.js";

const DETAILS = `report(id: $id) {
  ... ${REPORT} game { id } phrases { color phrase at } turns { color version seconds timedOut }
}`;

/** @type {ConsoleScreen} */
export function reportScreen({ id, queue, signal }) {
  /** @type {ReturnType<typeof gameReview>} */
  let review;
  const reading = new Reading(async () => {
    /** @type {ReportDetails | null} */
    const report = await read(DETAILS, { id });
    if (!report) return null;
    review ??= gameReview(report.game.id, signal);
    return { report, file: await readSanctions(report.player.id) };
  });
  /** The turns and the replay move on together, and a ban can end the game. */
  const refresh = () => Promise.all([reading.reload(), review.reading.reload()]);

  function reloadIfClosed() {
    const isQueued = queue.reports.some((each) => each.id === id);
    if (reading.value?.report.isOpen && !isQueued) reading.reload();
  }
  queue.addEventListener("change", reloadIfClosed);

  /** @param {NonNullable<typeof reading.value>} found */
  function decision({ report, file }) {
    const name = playerName(report.player);
    const color = review.colorOf(report.player);
    const next = queue.reports.find((each) => each.id !== id);
    return mainPanel(
      t("reportAbout", { name }),
      REASON_ICONS[report.reason],
      h(
        "p.tags",
        {},
        color && h("span.tag", {}, art(`pawn-${color}`), t(`pawn.${color}`)),
        tag(t(report.reason)),
        tag(dateAndTime(report.at)),
        tag(t(report.isOpen ? "stillOpen" : "dealtWith")),
        file && sanctionTags(file.sanctions),
      ),
      file &&
        link("named", playerAddress(file.player), t("seeFile", { count: file.sanctions.length })),
      h(
        "div.row",
        {},
        report.isOpen && actionButton("dismissReport", id, reading.reload),
        file && sanctionButtons(file, refresh),
        !report.isOpen &&
          next &&
          link("button go", `/moderation/reports/${next.id}`, art("forward"), t("nextReport")),
      ),
    );
  }

  return () =>
    reading.view((found) => {
      if (!found) return missing(t("noSuchReport"));
      return [
        decision(found),
        h(
          "div.columns",
          {},
          panel(t("turnTimes"), "hourglass", turnTimes(found.report.turns, review.showVersion)),
          h(
            "div.home",
            {},
            panel(t("phrasesReceived"), "speech", phrases(found.report)),
            panel(t("theGame"), "die", review.details(refresh)),
          ),
        ),
        review.replay(),
      ];
    });
}

/** With their seconds, which show a flood. @param {ReportDetails} report */
function phrases(report) {
  if (!report.phrases.length) return h("p.quiet", {}, t("noPhrases"));
  const said = report.phrases.map(({ color, phrase, at }) =>
    h(
      "li.entry",
      {},
      art(`pawn-${color}`, "", t(`pawn.${color}`)),
      h("span", {}, h("b", {}, t(`phrase.${phrase}`))),
      h("small", {}, new Date(at).toLocaleTimeString(language())),
    ),
  );
  return h("ol.entries.scrolling", { tabindex: 0, "aria-label": t("phrasesReceived") }, said);
}
