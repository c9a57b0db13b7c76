// A tournament's own address, for its entrants, its host and its watchers, from opening to podium.

import { query } from "../../net/api.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { keepScreenOn } from "../../ui/wake-lock.js";
import { art, button, loading, save } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { tournamentAddress } from "./addresses.js";
import { SHEET } from "./documents.js";
import { entryPanel } from "./entry.js";
import { hostPanel } from "./host.js";
import { isOver } from "./labels.js";
import { liveEntry } from "./live-entry.js";
import { LiveTournament } from "./live-tournament.js";
import { LiveTurns } from "./live-turns.js";
import { nodesOf } from "./pager.js";
import { podium } from "./podium.js";
import { ShownGame } from "./shown-game.js";
import { standingsPanel } from "./standings.js";
import { failureScreen, heading, invitationPanel } from "./summary.js";
import { tablesPanel } from "./tables.js";
import { t } from "./words.js";

/** @type {Page} */
export function tournamentPage({ part: id, query: parameters, signal }) {
  const ref = { id, code: parameters.get("code") };
  const live = new LiveTournament(ref, signal);
  const currentEntry = liveEntry(ref, signal);
  const shownGame = new ShownGame(ref, signal, parameters.get("watch"));
  const turns = new LiveTurns(signal);
  const ownPanel = entryPanel(ref, shownGame, turns);
  const standings = standingsPanel(live);
  signal.addEventListener("abort", () => keepScreenOn(false));

  async function download() {
    save((await query(SHEET, { ...ref, language: language() })).tournament.sheet);
  }

  /** @param {Tournament} tournament */
  function links({ status, inviteCode, nextId }) {
    const projector = tournamentAddress({ id, code: inviteCode ?? ref.code }, { projector: "" });
    return h(
      "footer.row",
      {},
      status === "FINISHED" && button(t("download"), download, { icon: "chart" }),
      nextId && link("button", tournamentAddress({ id: nextId }), art("forward"), t("nextOne")),
      // In a window of its own, so that an entrant is still taken to their games in this one.
      status !== "CANCELLED" &&
        h("a.button", { href: projector, target: "_blank" }, art("screen"), t("projector")),
      link("button", "/tournaments", art("crown"), t("everyTournament")),
    );
  }

  /** @param {Tournament} tournament @param {TournamentEntry} entry */
  function overview(tournament, entry) {
    const { status, entrantCount } = tournament;
    const ownGame = entry.game ? [entry.game.id] : [];
    const hosted = entry.isHost ? nodesOf(tournament.tables).filter((each) => each.isPlaying) : [];
    turns.follow([...ownGame, ...hosted.map((each) => each.gameId)]);
    const isIn = entry.entrant && !["STEPPED_OUT", "REMOVED"].includes(entry.entrant.state);
    keepScreenOn(!isOver(tournament) && Boolean(isIn || entry.isHost));
    return h(
      "div.home.tournament",
      { "data-status": status, "data-round": tournament.round },
      heading(tournament),
      status === "FINISHED" && podium(live.leaders),
      h(
        "div.columns.tournament-columns",
        {},
        h(
          "div.home",
          {},
          ownPanel(tournament, entry),
          entry.isHost && hostPanel(tournament),
          status === "RUNNING" && tablesPanel(live, tournament, entry.isHost ? turns : null),
          entry.isHost && status === "OPEN" && invitationPanel(tournament, ref.code),
        ),
        (entrantCount > 0 || !isOver(tournament)) && standings(tournament, entry),
        !isOver(tournament) &&
          !(entry.isHost && status === "OPEN") &&
          invitationPanel(tournament, ref.code),
      ),
      links(tournament),
    );
  }

  return () => {
    const { tournament, failure } = live;
    const entry = currentEntry();
    // A member who leaves before the start is one no longer, and needs the code to stay on the page.
    ref.code ??= tournament?.inviteCode ?? null;
    const game = shownGame.view(entry?.game?.id);
    live.suspend(shownGame.isInPlay);
    if (game) {
      turns.follow([]);
      return game;
    }
    if (failure) return failureScreen(failure);
    return tournament && entry ? overview(tournament, entry) : loading();
  };
}
