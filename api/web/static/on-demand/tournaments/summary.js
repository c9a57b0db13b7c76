// What a tournament's page and its big screen both show: what it is, how far it has got, and the way in.

import { descriptorOf } from "../../table/descriptors.js";
import { invitation } from "../../table/invitation.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { refusalMessage } from "../../ui/notices.js";
import { playerName } from "../../ui/players.js";
import { art, errorScreen, field, panel } from "../../ui/widgets.js";
import { translate } from "../../words/index.js";
import { tournamentAddress } from "./addresses.js";
import { dayAndTime, secondsUntil, termsOf, timeLeft, titleOf } from "./labels.js";
import { t } from "./words.js";

const LONGEST_COUNTDOWN_SECONDS = 3600;

/** @param {Tournament} tournament */
export function heading(tournament) {
  const { icon, name, variantName } = descriptorOf(tournament);
  const terms = [
    translate(name),
    variantName?.(tournament),
    ...termsOf(tournament),
    t("tablesOf", { size: tournament.tableSize }),
    t("turnsOf", { seconds: tournament.turnSeconds }),
    t("hostedBy", { name: playerName(tournament.host) }),
  ];
  const [stage, countdown] = progress(tournament);
  return h(
    "header.tournament-heading",
    {},
    h(
      "div",
      {},
      h("h1", {}, art(icon), h("span", {}, titleOf(tournament))),
      h(
        "p.terms",
        {},
        terms.map((text) => text && h("small.tag", {}, text)),
      ),
    ),
    h(
      "div.callout.tournament-stage",
      {},
      h("b", { role: "status" }, stage),
      countdown && h("span", { role: "timer" }, countdown),
    ),
  );
}

/** @param {Tournament} tournament @returns {[stage: string, countdown?: string | null]} */
function progress({ status, startsAt, round, rounds, endsAt, endedAt, nextRoundAt, waitsUntil }) {
  if (status === "FINISHED" || status === "CANCELLED")
    return [t(`status.${status}`), endedAt && dayAndTime(endedAt)];
  if (status === "OPEN") {
    if (!startsAt) return [t("startsOnSignal")];
    const isSoon = secondsUntil(startsAt) <= LONGEST_COUNTDOWN_SECONDS;
    return [dayAndTime(startsAt), isSoon ? t("startsIn", { time: timeLeft(startsAt) }) : null];
  }
  if (waitsUntil) return [t("tooFewLeft"), t("endsIn", { time: timeLeft(waitsUntil) })];
  if (endsAt) return [t("arenaIsOn"), t("endsIn", { time: timeLeft(endsAt) })];
  return [
    t("roundOf", { round: round ?? 1, rounds: rounds ?? 1 }),
    nextRoundAt && t("nextRoundIn", { time: timeLeft(nextRoundAt) }),
  ];
}

/** @param {Tournament} tournament @param {string | null} knownCode */
export function invitationPanel({ id, visibility, forBots }, knownCode) {
  const code = visibility === "PRIVATE" ? knownCode : null;
  if (forBots)
    return panel(
      t("enterABot"),
      "ticket",
      h("p", {}, t("howBotsEnter")),
      field("tournamentId", { value: id, readonly: true }),
      code && field("inviteCode", { value: code, readonly: true }),
    );
  const path = code ? undefined : tournamentAddress({ id });
  return invitation(code, { title: t("inviteEntrants"), label: t("linkLabel"), path });
}

/** @param {Refusal} refusal */
export const failureScreen = (refusal) =>
  errorScreen(
    refusalMessage(refusal),
    link("button go", "/tournaments", art("crown"), t("everyTournament")),
  );
