// The profile's panel of sanctions and reports, and a moderator's way to the console.

import { query } from "../../../net/api.js";
import { CONDUCT } from "../../../net/documents.js";
import { session, sessionEvents } from "../../../net/session.js";
import { subscribe } from "../../../net/socket.js";
import { h, redraw } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { playerName } from "../../../ui/players.js";
import { art, panel } from "../../../ui/widgets.js";
import { fromNow } from "../../../words/index.js";
import { dateAndTime, SANCTION_ICONS } from "../presentation.js";
import { secondsUntil, terms } from "./sanctions.js";
import { t } from "./words.js";

const REPORTS_SHOWN = 5;
const FIELDS = `{ ... ${CONDUCT} wait { cause until } }`;
const STATUS = `{ moderation { __typename } myConduct ${FIELDS} }`;
const UPDATES = `subscription { conductUpdates ${FIELDS} }`;

/** It draws nothing for somebody who has nothing in it. @param {AbortSignal} signal */
export async function conductPanel(signal) {
  /** @type {{moderation?: object, myConduct?: Conduct & {wait: PublicPlayWait | null}}} */
  let known = {};
  let following = new AbortController();
  signal.addEventListener("abort", () => following.abort());

  async function load() {
    following.abort();
    following = new AbortController();
    const asked = following.signal;
    known = {};
    if (!session() || signal.aborted) return;
    const answer = await query(STATUS);
    if (asked.aborted) return;
    known = answer;
    subscribe(asked, { query: UPDATES, next: (myConduct) => Object.assign(known, { myConduct }) });
    redraw();
  }

  sessionEvents.addEventListener("change", load, { signal });
  await load();
  return () => {
    const { sanctions = [], reports = [], wait } = known.myConduct ?? {};
    const rows = [...sanctions.map(sanctionRow), ...reports.slice(0, REPORTS_SHOWN).map(reportRow)];
    const parts = [
      known.moderation && link("button sunny", "/moderation", art("magnifier"), t("openConsole")),
      wait && waitNote(wait),
      rows.length > 0 && h("ul.entries", {}, rows),
    ];
    return parts.some(Boolean) && panel(t("moderation"), "shield", parts);
  };
}

/** @param {PublicPlayWait} wait */
function waitNote({ cause, until }) {
  const seconds = secondsUntil(until);
  return seconds > 0 && h("p.callout.warning", {}, t(`wait.${cause}`, { when: fromNow(seconds) }));
}

/** @param {Sanction} sanction */
function sanctionRow(sanction) {
  const title = t(`past.${sanction.kind}`, { time: dateAndTime(sanction.at) });
  return h(
    "li.entry",
    { key: sanction.id },
    art(SANCTION_ICONS[sanction.kind]),
    h("span", {}, h("b", {}, title), terms(sanction)),
  );
}

/** @param {MyReport} report */
const reportRow = ({ id, player, isDealtWith }) =>
  h(
    "li.entry",
    { key: id },
    h("span", {}, t("youReported", { name: playerName(player) })),
    h("span.tag", {}, t(isDealtWith ? "dealtWith" : "awaitsModerator")),
  );
