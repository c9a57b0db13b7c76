// Lists of games, and the leaderboard.

import { STANDING } from "../net/documents.js";
import { session } from "../net/session.js";
import { subscribe } from "../net/socket.js";
import { descriptorOf, isKnown, POOLS } from "../table/descriptors.js";
import { namesOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { art, choice, panel } from "../ui/widgets.js";
import { t, translate } from "../words/index.js";

/** @param {Listing[]} games @param {string} ifEmpty @param {(game: Listing) => string} note @param {string} [page] */
export function gameList(games, ifEmpty, note, page = "") {
  const rows = games.filter(isKnown).map((game) => {
    const { icon, name } = descriptorOf(game);
    const colors = game.seats.map((seat) => seat.color);
    return h(
      "li",
      { key: game.id },
      link(
        "entry",
        `/games/${game.id}${page}`,
        art(icon),
        h("span", {}, h("b", {}, translate(name)), h("small", {}, namesOf(game, colors))),
        h("span.tag", {}, note(game)),
      ),
    );
  });
  return rows.length ? h("ul.entries", {}, rows) : h("p.quiet", {}, ifEmpty);
}

/** @param {AbortSignal} signal */
export function leaderboard(signal) {
  let [[pool]] = POOLS;
  /** @type {Standing[]} */
  let standings = [];
  let following = new AbortController();
  signal.addEventListener("abort", () => following.abort());

  /** @param {string} chosen */
  function follow(chosen) {
    following.abort();
    following = new AbortController();
    pool = chosen;
    standings = [];
    subscribe(following.signal, {
      query: `subscription ($pool: RatingPool!) { leaderboardUpdates(pool: $pool, first: 10) ${STANDING} }`,
      variables: () => ({ pool }),
      next: (top) => {
        standings = top;
      },
    });
  }

  /** @param {Standing} standing */
  const row = ({ rank, player, rating, provisional }) =>
    h(
      "li.entry",
      { key: player.id, class: player.id === session()?.player.id && "own" },
      h("span.rank", { class: `rank-${rank}` }, rank),
      h("span", {}, h("b", {}, player.name), provisional && h("small", {}, t("provisional"))),
      h("span.tag", {}, rating),
    );

  follow(pool);
  return () =>
    panel(
      t("leaderboard"),
      "trophy",
      choice(
        t("game"),
        POOLS.map(([each, name]) => [each, translate(name)]),
        pool,
        follow,
      ),
      standings.length
        ? h("ol.entries", {}, standings.map(row))
        : h("p.quiet", {}, t("noStandings")),
    );
}
