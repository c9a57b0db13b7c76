// The pairings. The host also sees whom each table is waiting for, and can end it.

import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art, button, panel, toggle } from "../../ui/widgets.js";
import { tournamentAddress } from "./addresses.js";
import { mutate } from "./commands.js";
import { entrantName, entrantNames, mayWatch, timeLeft } from "./labels.js";
import { nodesOf } from "./pager.js";
import { counted, t } from "./words.js";

/** @typedef {import("./live-turns.js").Turn} Turn */

/**
 * @param {import("./live-tournament.js").LiveTournament} live @param {Tournament} tournament
 * @param {TournamentEntry} entry @param {import("./live-turns.js").LiveTurns} turns
 */
export function tablesPanel(live, tournament, entry, turns) {
  const { format, tables } = tournament;
  const { isHost } = entry;

  /** @param {boolean} onlyPlaying */
  function narrow(onlyPlaying) {
    live.onlyPlaying = onlyPlaying;
    live.tables.rewind();
  }

  /** @param {TournamentTable} table */
  function end({ number, gameId }) {
    const proceed = () => mutate("endTournamentGame", { tournamentId: tournament.id, gameId });
    ask(t("endTable.question", { number }), [[t("yes"), proceed, "check"]], t("endTable.note"));
  }

  /** @param {TournamentTable} table */
  function row(table) {
    const watch = tournamentAddress(live.ref, { watch: table.gameId });
    const buttons = [
      mayWatch(tournament, entry) && link("button", watch, art("eye"), t("watch")),
      isHost && button(t("endTable.button"), () => end(table), { icon: "flag" }),
    ];
    return tableRow(table, isHost ? turns.of(table.gameId) : {}, table.isPlaying && buttons);
  }

  return pairings(
    tournament,
    row,
    isHost && format === "ROUNDS" && toggle(t("onlyPlaying"), live.onlyPlaying, narrow),
    live.tables.view(tables, t("tables")),
  );
}

/** @param {Tournament} tournament @param {(table: TournamentTable) => View} row @param {View[]} controls */
export function pairings({ tables, tablesPlaying, byes }, row, ...controls) {
  return panel(
    t("tables"),
    "people",
    h("p.quiet", {}, tablesPlaying ? counted("tablesPlaying", tablesPlaying) : t("noTablePlaying")),
    byes.length > 0 && h("p.tag", {}, art("star"), t("byes", { names: entrantNames(byes) })),
    controls,
    tables.edges.length > 0 && h("ul.entries", {}, nodesOf(tables).map(row)),
  );
}

/** @param {TournamentTable} table @param {Turn} [turn] @param {View} [buttons] */
export function tableRow({ number, gameId, isPlaying, seats }, turn = {}, buttons = null) {
  return h(
    "li.tournament-table",
    { key: gameId, class: !isPlaying && "ended" },
    h("h3", {}, t("table", { number })),
    h(
      "ul",
      {},
      seats.map((seat) => seatRow(seat, turn)),
    ),
    buttons && h("div.row", {}, buttons),
  );
}

/** @param {TournamentTable["seats"][number]} seat @param {Turn} turn */
function seatRow({ color, entrant, points }, { waitingFor, deadline, lastChance, connected }) {
  const isAwaited = waitingFor?.includes(color);
  const problems = [
    connected?.includes(color) === false && t("notConnected"),
    lastChance?.includes(color) && t("missedTwo"),
  ];
  return h(
    "li",
    { key: color, class: `${color} ${isAwaited ? "awaited" : ""}` },
    art(`pawn-${color}`),
    h("b", {}, entrantName(entrant)),
    problems.map((text) => text && h("small.tag.problem", {}, text)),
    isAwaited && deadline && h("small.tag", {}, t("toPlay", { time: timeLeft(deadline) })),
    points !== null && h("span.tag", {}, `+${points}`),
  );
}
