// One entrant's games and byes, newest first.

import { query } from "../../net/api.js";
import { h, redraw } from "../../ui/dom.js";
import { gameAddress, link } from "../../ui/navigation.js";
import { button } from "../../ui/widgets.js";
import { tournamentAddress } from "./addresses.js";
import { RESULTS } from "./documents.js";
import { entrantNames, isOver, mayWatch } from "./labels.js";
import { t } from "./words.js";

const PAGE = 20;

/** @param {GameRef} ref The tournament's. @param {string} playerId */
export function entrantGames(ref, playerId) {
  /** @type {TournamentGameResult[] | null} */
  let results = null;
  let hasMore = false;
  /** The entrant's row when the list was asked for. */
  let readAt = "";

  /** @param {TournamentGameResult[]} before */
  async function readAfter(before) {
    const asked = readAt;
    // One more is asked for, to know whether there are more.
    const variables = { ...ref, playerId, first: PAGE + 1, skip: before.length };
    const found = (await query(RESULTS, variables)).tournament?.entrant?.results ?? [];
    if (asked !== readAt) return;
    results = [...before, ...found.slice(0, PAGE)];
    hasMore = found.length > PAGE;
    redraw();
  }

  /** @param {Tournament} tournament @param {TournamentEntry} entry @param {TournamentGameResult} result */
  function row(tournament, entry, { round, gameId, points, isPlaying, rivals }) {
    const outcome = isPlaying
      ? t("state.PLAYING")
      : points === null
        ? t("notCounted")
        : `+${points}`;
    const parts = [
      h(
        "span",
        {},
        round !== null && h("small", {}, t("round", { round })),
        gameId ? t("against", { names: entrantNames(rivals) }) : t("bye"),
      ),
      h("span.tag", {}, outcome),
    ];
    if (!gameId || !mayWatch(tournament, entry)) return h("li.entry", {}, parts);
    // Until the end it opens inside this page, which still takes an entrant to their next game.
    const address =
      isOver(tournament) && points !== null
        ? gameAddress(gameId, null, "/replay")
        : tournamentAddress(ref, { watch: gameId });
    return h("li", {}, link("entry", address, parts));
  }

  /** Reads the list again when the entrant's row shows that it has changed. @param {Tournament} tournament @param {TournamentEntry} entry @param {Entrant} entrant */
  return (tournament, entry, { played, points, state }) => {
    const now = `${played} ${points} ${state}`;
    if (now !== readAt) {
      readAt = now;
      readAfter([]);
    }
    const shown = results;
    if (!shown?.length) return h("p.quiet", {}, t(shown ? "noGames" : "loading"));
    return [
      h(
        "ul.entries",
        {},
        shown.map((each) => row(tournament, entry, each)),
      ),
      hasMore && button(t("more"), () => readAfter(shown)),
    ];
  };
}
