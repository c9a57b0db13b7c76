// The big screen: the way in before the start, then the pairings, the leading game and the
// standings, and at last the podium. It shows no secret, whoever has opened it.

import { descriptorOf } from "../../table/descriptors.js";
import { seatList } from "../../table/layout.js";
import { LiveGame } from "../../table/live-game.js";
import { watcherScene } from "../../table/on-demand/small-board.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { repeat } from "../../ui/time.js";
import { keepScreenOn } from "../../ui/wake-lock.js";
import { loading, panel } from "../../ui/widgets.js";
import { tournamentAddress } from "./addresses.js";
import { isInLastRound, isOutsider, isOver } from "./labels.js";
import { LiveTournament } from "./live-tournament.js";
import { podium } from "./podium.js";
import { entrantParts, standingsBox } from "./standings.js";
import { failureScreen, heading, invitationPanel } from "./summary.js";
import { pairings, tableRow } from "./tables.js";
import { t } from "./words.js";

const WANTED = { standings: 64, tables: 32, more: "leadingGame { id }" };
const SCREENFUL_MILLISECONDS = 10_000;

/** @type {Page} */
export function projectorPage({ part: id, query, signal }) {
  const ref = { id, code: query.get("code") };
  const live = new LiveTournament(ref, signal, WANTED);
  repeat(SCREENFUL_MILLISECONDS, signal, scrollLists);
  const leadingGame = leadingGamePanel(signal);
  document.body.dataset.screen = "projector";
  signal.addEventListener("abort", () => {
    document.body.dataset.screen = "";
    keepScreenOn(false);
  });

  /** @param {Tournament} tournament */
  function panels(tournament) {
    const { status, leadingGame: leading } = tournament;
    const rows = live.leaders.map((entrant) =>
      h("li.entry", { key: entrant.player.id }, entrantParts(tournament, entrant)),
    );
    return [
      status === "RUNNING" && pairings(tournament, (table) => tableRow(table)),
      leadingGame(leading?.id) ?? (!isOver(tournament) && invitationPanel(tournament, ref.code)),
      status === "FINISHED" && podium(live.leaders),
      standingsBox(tournament, rows),
    ];
  }

  return () => {
    const { tournament, failure } = live;
    if (failure) return failureScreen(failure);
    if (!tournament) return loading();
    keepScreenOn(!isOver(tournament));
    const code = ref.code?.replace(/^.{4}/, "$&-");
    return h(
      "div.tournament-projector",
      { "data-status": tournament.status },
      heading(tournament),
      h("div.tournament-panels", {}, panels(tournament)),
      h(
        "footer.row",
        {},
        code &&
          tournament.status === "RUNNING" &&
          !tournament.forBots &&
          !isInLastRound(tournament) &&
          h("b", {}, t("stillTime", { code })),
        isOutsider(tournament) && [
          h("small", {}, t("projectorOutsider")),
          link("button plain", "/me", t("signIn")),
        ],
        link("button plain", tournamentAddress(ref), t("leaveProjector")),
      ),
    );
  };
}

/** Nobody scrolls a projector, so a list that does not fit shows one screenful after another. */
function scrollLists() {
  for (const list of document.querySelectorAll(".tournament-panels .entries")) {
    const { scrollTop, clientHeight, scrollHeight } = list;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
    list.scrollTop = isAtEnd ? 0 : scrollTop + 0.85 * clientHeight; // a cut row is shown again
  }
}

/** @param {AbortSignal} signal @returns {(gameId: string | undefined) => View} */
function leadingGamePanel(signal) {
  /** @type {LiveGame | null} */
  let liveGame = null;
  let following = new AbortController();
  signal.addEventListener("abort", () => following.abort());

  return (id) => {
    if (id !== liveGame?.ref.id) {
      following.abort();
      following = new AbortController();
      liveGame = id ? new LiveGame({ id, code: null }, following.signal, true) : null;
    }
    if (!liveGame) return null;
    return panel(t("leadingGame"), "eye", board(liveGame));
  };
}

/** @param {LiveGame} liveGame */
function board({ game, presenter, events }) {
  if (!game?.state || !presenter) return null;
  const watched = { ...game, myColors: [] };
  const { board, overlay } = presenter.draw(watcherScene(watched, events));
  return h(
    "div.tournament-board",
    {
      class: `${descriptorOf(game).slug} ${overlay ? "covered" : ""}`,
      "data-version": game.version,
    },
    h("div.stage", {}, board),
    overlay && h("div.overlay", {}, overlay),
    seatList(watched, presenter),
  );
}
