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

  /** In a window of its own, so that an entrant is still taken to their games in this one. */
  function projectorLink() {
    const href = tournamentAddress(ref, { projector: "" });
    return h("a.button", { href, target: "_blank" }, art("screen"), t("projector"));
  }

  /** @param {Tournament} tournament @param {boolean} isHosting */
  const links = ({ status, nextId }, isHosting) =>
    h(
      "footer.row",
      {},
      status === "FINISHED" && button(t("download"), download, { icon: "chart" }),
      nextId && link("button", tournamentAddress({ id: nextId }), art("forward"), t("nextOne")),
      status !== "CANCELLED" && !isHosting && projectorLink(),
      link("button", "/tournaments", art("crown"), t("everyTournament")),
    );

  /** The panels before the standings, and those after. What the viewer needs most comes first. @param {Tournament} tournament @param {TournamentEntry} entry */
  function panels(tournament, entry) {
    const own = ownPanel(tournament, entry);
    if (isOver(tournament)) return [own];
    const tables = tournament.status === "RUNNING" && tablesPanel(live, tournament, entry, turns);
    const invitation = invitationPanel(tournament, ref.code);
    if (!entry.isHost) return [own, [tables, invitation]];
    return [
      [entry.entrant && own, hostPanel(tournament, projectorLink()), tables || invitation],
      [!entry.entrant && own, tables && invitation],
    ];
  }

  /** @param {Tournament} tournament @param {TournamentEntry} entry */
  function overview(tournament, entry) {
    const isHosting = entry.isHost && !isOver(tournament);
    const hosted = isHosting ? nodesOf(tournament.tables).filter((each) => each.isPlaying) : [];
    turns.follow([...hosted.map((each) => each.gameId), ...(entry.game ? [entry.game.id] : [])]);
    const isIn = entry.entrant && !["STEPPED_OUT", "REMOVED", "DONE"].includes(entry.entrant.state);
    keepScreenOn(isIn || isHosting);
    const [before, after] = panels(tournament, entry);
    return h(
      "div.home.tournament",
      { class: shownGame.isSetAside && "beside-a-game" },
      heading(tournament),
      tournament.status === "FINISHED" && podium(live.leaders),
      h(
        "div.tournament-overview",
        { class: !isOver(tournament) && "wide" },
        h("div.home", { key: "before" }, before),
        standings(tournament, entry),
        h("div.home", { key: "after" }, after),
      ),
      links(tournament, isHosting),
    );
  }

  return () => {
    const { tournament, failure } = live;
    const entry = currentEntry();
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
