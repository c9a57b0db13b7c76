// The standings, or who is in before the start. A row opens on that entrant's games.

import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { mutate } from "./commands.js";
import { entrantGames } from "./entrant-games.js";
import { entrantName, isOver } from "./labels.js";
import { nodesOf } from "./pager.js";
import { counted, t } from "./words.js";

/** @param {import("./live-tournament.js").LiveTournament} live */
export function standingsPanel(live) {
  /** @type {{playerId: string, games: ReturnType<typeof entrantGames>} | null} */
  let opened = null;

  /** @param {string} playerId */
  function toggle(playerId) {
    opened =
      opened?.playerId === playerId ? null : { playerId, games: entrantGames(live.ref, playerId) };
  }

  /** @param {Entrant} entrant */
  function removeButton(entrant) {
    const name = entrantName(entrant);
    const values = { tournamentId: live.ref.id, playerId: entrant.player.id };
    const proceed = () => mutate("removeEntrant", values);
    const confirm = () =>
      ask(t("remove.question", { name }), [[t("yes"), proceed, "check"]], t("remove.note"));
    return button(t("remove.button", { name }), confirm, { icon: "no-entry" });
  }

  /** @param {Tournament} tournament @param {TournamentEntry} entry @param {Entrant} entrant */
  function row(tournament, entry, entrant) {
    const { entrant: own, isHost } = entry;
    const { id } = entrant.player;
    const isOwn = id === own?.player.id;
    const isRanked = hasStandings(tournament);
    const mayRemove = isHost && !isOwn && !isOver(tournament) && entrant.state !== "REMOVED";
    const parts = entrantParts(tournament, entrant, isOwn);
    const games = opened?.playerId === id && opened.games;
    const opener = {
      type: "button",
      "aria-expanded": String(Boolean(games)),
      onclick: () => toggle(id),
    };
    return h(
      "li",
      { key: id, class: isOwn && (games ? "yours" : "yours pinned") },
      isRanked || mayRemove ? h("button.entry", opener, parts) : h("div.entry", {}, parts),
      games &&
        h(
          "div.tournament-details",
          {},
          isRanked && [tieBreak(entrant), games(tournament, entry, entrant)],
          mayRemove && removeButton(entrant),
        ),
    );
  }

  /** @param {Tournament} tournament @param {TournamentEntry} entry */
  return (tournament, entry) =>
    standingsBox(
      tournament,
      withOwn(nodesOf(tournament.standings), entry.entrant).map((each) =>
        row(tournament, entry, each),
      ),
      live.standings.view(tournament.standings, t("standings")),
      hasStandings(tournament) && h("p.quiet", {}, h("small", {}, t("howPoints"))),
    );
}

/** @param {Tournament} tournament @param {View[]} rows @param {View[]} below */
export const standingsBox = (tournament, rows, ...below) =>
  panel(
    t(hasStandings(tournament) ? "standings" : "whoIsIn"),
    "trophy",
    h("p.quiet", {}, rows.length ? counted("entrants", tournament.entrantCount) : t("nobodyIn")),
    rows.length > 0 && h("ol.entries.tournament-standings", {}, rows),
    below,
  );

/** @param {Tournament} tournament @param {Entrant} entrant */
export function entrantParts(tournament, entrant, isOwn = false) {
  const { rank, points, played, state } = entrant;
  const name = h("b", {}, isOwn ? t("you", { name: entrantName(entrant) }) : entrantName(entrant));
  if (!hasStandings(tournament)) return h("span", {}, name);
  const isNoted = state !== "WAITING" && state !== "DONE";
  const notes = [counted("games", played), isNoted && t(`state.${state}`)].filter(Boolean);
  return [
    h("span.rank", { class: points > 0 && `rank-${rank}` }, rank),
    h("span", {}, name, h("small", {}, notes.join(" · "))),
    h("span.tag", {}, counted("points", points)),
  ];
}

/** @param {Tournament} tournament */
const hasStandings = ({ status }) => status === "RUNNING" || status === "FINISHED";

/** The viewer's row is on every page: at its top or its foot, if their place is on another. @param {Entrant[]} page @param {Entrant | null} own */
function withOwn(page, own) {
  if (!own || own.state === "REMOVED" || page.some(({ player }) => player.id === own.player.id))
    return page;
  return own.rank < page[0]?.rank ? [own, ...page] : [...page, own];
}

/** @param {Entrant} entrant */
function tieBreak(entrant) {
  const mean = entrant.tieBreak.toLocaleString(language(), { maximumFractionDigits: 2 });
  return h("p.quiet", {}, t("tieBreak", { mean }));
}
