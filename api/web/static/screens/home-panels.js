// The home page's live panels: the player's games, open tables, games to watch and the leaderboard.

import { GAMES } from "../games.js";
import { command, query } from "../net/api.js";
import { GAMES_TO_WATCH, LEADERBOARD, MY_GAMES, openTables } from "../net/home-documents.js";
import { serverNow, session, sessionEvents } from "../net/session.js";
import { subscribe } from "../net/socket.js";
import { DESCRIPTORS, descriptorOf, POOLS } from "../table/descriptors.js";
import { confirmThen } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { art, button, choice, panel } from "../ui/widgets.js";
import { language, translate } from "../words/index.js";
import { t } from "../words/lists.js";
import { gameLink, gameList, gameRows, LiveList } from "./lists.js";

const OPEN_TABLES = openTables(GAMES.map(({ selections }) => selections.RULES).join(" "));
const PAGE_SIZES = [8, 30, 99]; // one more is asked for, to know whether there are more

/** @param {AbortSignal} signal */
export function myGames(signal) {
  /** @type {Game[]} */
  let games = [];
  /** @type {string[]} */
  let turns = [];
  let following = new AbortController();

  function follow() {
    following.abort();
    following = new AbortController();
    games = [];
    if (!session()) return;
    subscribe(following.signal, {
      query: MY_GAMES,
      next: (update) => {
        games = update.games ?? games;
        turns = update.myTurnIn;
      },
    });
  }

  /** With its version, so that a game which has just started is not given up. @param {Game} game */
  const leave = ({ id, version }) => command("leaveGame", { gameId: id, expectedVersion: version });

  /** @param {Game} game */
  function remove(game) {
    const isAlone = game.seats.every((s) => s.botLevel || s.player.id === session()?.player.id);
    return isAlone ? leave(game) : confirmThen(t("leaveOthers"), () => leave(game));
  }

  /** @param {Game[]} unstarted */
  function removeAll(unstarted) {
    confirmThen(t("leaveUnstarted", { count: unstarted.length }), async () => {
      for (const game of unstarted) await leave(game);
    });
  }

  /** @param {Game} game */
  function row(game) {
    if (game.status !== "OPEN") {
      const note = t(turns.includes(game.id) ? "yourTurn" : "resume");
      return h("li", { key: game.id }, gameLink(game, note));
    }
    return h(
      "li.removable",
      { key: game.id },
      gameLink(game, "", { terms: [t("notStarted")] }),
      iconButton(t("removeTable"), "erase", () => remove(game)),
    );
  }

  follow();
  sessionEvents.addEventListener("change", follow, { signal });
  signal.addEventListener("abort", () => following.abort());
  return () => {
    const unstarted = games.filter((game) => game.status === "OPEN");
    const playing = games.filter((game) => game.status !== "OPEN");
    return (
      games.length > 0 &&
      panel(
        t("myGames"),
        "play",
        gameRows([...playing, ...unstarted], "", row),
        unstarted.length > 1 &&
          button(t("removeUnstarted", { count: unstarted.length }), () => removeAll(unstarted)),
      )
    );
  };
}

/** @param {AbortSignal} signal */
export function tablesToJoin(signal) {
  /** @type {LiveList<Game>} */
  const tables = new LiveList(signal, OPEN_TABLES);
  let kind = "";
  let [size] = PAGE_SIZES;
  const follow = () => tables.follow({ kind: kind || null, first: size + 1 });

  /** @param {string} chosen */
  function narrow(chosen) {
    kind = chosen;
    tables.items = null;
    follow();
  }

  function moreOrNote() {
    const larger = PAGE_SIZES.find((each) => each > size);
    if (!larger) return h("p.quiet", {}, t("newestOnly", { count: size }));
    return button(t("more"), () => {
      size = larger;
      follow();
    });
  }

  /** @param {Game} game */
  function row(game) {
    const { variantName } = descriptorOf(game);
    const terms = [variantName?.(game) ?? "", clockOf(game), game.rated ? t("rated") : ""];
    const seats = `${game.seats.length} / ${game.maxPlayers}`;
    return h("li", { key: game.id }, gameLink(game, seats, { terms: terms.filter(Boolean) }));
  }

  /** @type {() => [string, string][]} */
  const kinds = () => DESCRIPTORS.map((each) => [each.kind, translate(each.name)]);

  follow();
  return () =>
    panel(
      t("lobby"),
      "people",
      choice(t("whichGame"), [["", t("everyGame")], ...kinds()], kind, narrow),
      tables.view((games) => [
        gameRows(games.slice(0, size), t(kind ? "noSuchTables" : "noTables"), row),
        games.length > size && moreOrNote(),
      ]),
    );
}

/** @param {AbortSignal} signal */
export function gamesToWatch(signal) {
  /** @type {LiveList<Listing>} */
  const running = new LiveList(signal, GAMES_TO_WATCH);
  running.follow();
  return () =>
    panel(
      t("toWatch"),
      "eye",
      running.view((games) => {
        const others = games.filter((game) => !game.myColors.length);
        return gameList(others, t("nothingToWatch"), () => t("watch"));
      }),
    );
}

/** @param {AbortSignal} signal */
export function leaderboard(signal) {
  /** @type {LiveList<Standing>} */
  const standings = new LiveList(signal, LEADERBOARD);
  let [[pool]] = POOLS;
  /** A month such as `2027-03`, or null for all time. @type {string | null} */
  let season = null;
  /** The months in which a game has counted. @type {string[]} */
  let seasons = [];
  const thisMonth = () => new Date(serverNow()).toISOString().slice(0, 7);

  /** @param {string} newPool @param {string | null} newSeason */
  async function show(newPool, newSeason) {
    const needsSeasons = newSeason && (newPool !== pool || !season);
    [pool, season] = [newPool, newSeason];
    standings.items = null;
    standings.follow({ pool, season });
    if (!needsSeasons) return;
    const found = await query("query ($pool: RatingPool!) { seasons(pool: $pool) }", { pool });
    if (pool === newPool) seasons = found.seasons;
    redraw();
  }

  /** @param {string} current */
  function monthPicker(current) {
    const months = [...new Set([...seasons, thisMonth(), current])].sort();
    const [earlier, later] = [-1, 1].map((step) => months[months.indexOf(current) + step]);
    const format = { month: "long", year: "numeric", timeZone: "UTC" };
    const name = new Date(`${current}-01`).toLocaleDateString(
      language(),
      /** @type {{}} */ (format),
    );
    /** @param {string} label @param {string} icon @param {string} [month] */
    const step = (label, icon, month) =>
      iconButton(label, icon, () => month && show(pool, month), {
        disabled: !month,
        "data-repeats": true,
      });
    return h(
      "div.months",
      {},
      step(t("earlierMonth"), "back", earlier),
      h("b", { role: "status" }, name),
      step(t("laterMonth"), "forward", later),
    );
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

  show(pool, season);
  return () =>
    panel(
      t("leaderboard"),
      "trophy",
      choice(
        t("game"),
        POOLS.map(([each, name]) => [each, translate(name)]),
        pool,
        (chosen) => show(chosen, season),
      ),
      choice(
        t("period"),
        [
          [false, t("allTime")],
          [true, t("byMonth")],
        ],
        season !== null,
        (isMonthly) => show(pool, isMonthly ? thisMonth() : null),
      ),
      season && monthPicker(season),
      standings.view((top) =>
        top.length ? h("ol.entries", {}, top.map(row)) : h("p.quiet", {}, t("noStandings")),
      ),
    );
}

/** @param {Game} game */
function clockOf({ turnSeconds: seconds }) {
  if (!seconds) return t("untimed");
  return seconds % 60
    ? t("secondsATurn", { seconds })
    : t("minutesATurn", { minutes: seconds / 60 });
}

/** @param {string} label @param {string} icon @param {() => unknown} onclick @param {object} [props] */
function iconButton(label, icon, onclick, props) {
  const named = { type: "button", "aria-label": label, title: label, onclick, ...props };
  return h("button.button", named, art(icon));
}
