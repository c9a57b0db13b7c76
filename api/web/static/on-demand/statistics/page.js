// The statistics page: asks for the figures whenever the filter changes.

import { query } from "../../net/api.js";
import { Refused } from "../../net/http.js";
import { session } from "../../net/session.js";
import { DESCRIPTORS } from "../../table/descriptors.js";
import { h, redraw } from "../../ui/dom.js";
import { refusalMessage } from "../../ui/notices.js";
import { art } from "../../ui/widgets.js";
import { RATE } from "../charts.js";
import { t } from "../words.js";
import { filterFrom, keepInAddress } from "./address.js";
import { filterPanel } from "./filters.js";
import * as panels from "./panels.js";
import { RECORD, recordPanel } from "./record.js";

const LENGTH = "{ games mean interpolatedMedian histogram { value games } }";

/** @param {GameStatistics[]} games */
const figuresQuery = (
  games,
) => `query ($filter: StatisticsFilter, $playerId: ID, $hasPlayer: Boolean!) {
  statistics(filter: $filter) {
    games { started finished finishedByResignation abandoned }
    turns ${LENGTH} minutes ${LENGTH}
    winsByPosition { tableSize position wins ${RATE} }
    ${games.map(({ SELECTION }) => SELECTION).join(" ")}
  }
  playerRecord(playerId: $playerId, filter: $filter) @include(if: $hasPlayer) ${RECORD}
}`;

export async function page() {
  const games = await loadGames();
  const filtersOf = (/** @type {Kind | null} */ kind) =>
    games.find((each) => each.kind === kind)?.filters() ?? [];
  const kinds = DESCRIPTORS.map(({ kind }) => kind);
  let asked = {
    filter: filterFrom(new URLSearchParams(location.search), kinds, filtersOf),
    player: /** @type {Player | null} */ (null),
  };
  /** @type {{statistics: Statistics, playerRecord?: PlayerRecord, player: Player | null} | null} */
  let shown = null;
  /** @type {Refusal | null} */
  let refusal = null;
  let isFetching = false;
  const gamePanels = games.map((each) => each.panels());

  const isBackwards = ({ since, until } = asked.filter) => Boolean(since && until && since > until);

  /** Filters change faster than figures arrive, so only the latest is asked for. @param {Partial<typeof asked>} changes */
  async function ask(changes) {
    asked = { ...asked, ...changes };
    if (isFetching) return;
    isFetching = true;
    for (let answered = null; answered !== asked && !isBackwards(); ) {
      answered = asked;
      await fetchFigures(asked);
    }
    isFetching = false;
    redraw();
  }

  /** @param {typeof asked} wanted */
  async function fetchFigures({ filter, player }) {
    const playerId = (player ?? session()?.player)?.id;
    try {
      shown = {
        ...(await query(figuresQuery(games), { filter, playerId, hasPlayer: Boolean(playerId) })),
        player,
      };
      refusal = null;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusal = error.refusal;
    }
  }

  /** @param {Partial<StatisticsFilter>} changes */
  function changeFilter(changes) {
    const filter = { ...asked.filter, ...changes };
    keepInAddress(filter);
    return ask({ filter });
  }

  /** @param {Player | null} player */
  const turnTo = (player) => ask({ player: player?.id === session()?.player.id ? null : player });

  function results() {
    if (isBackwards()) return nothing(t("backwards"));
    if (refusal) return nothing(refusalMessage(refusal));
    if (!shown) return h("p.quiet", {}, t("loading"));
    const { statistics } = shown;
    const { games: counts, turns, minutes, winsByPosition } = statistics;
    const charts = [
      panels.positionsPanel(winsByPosition),
      panels.lengthPanel("turns", turns),
      panels.lengthPanel("minutes", minutes),
      ...gamePanels.flatMap((draw) => draw(statistics)),
    ];
    if (![...Object.values(counts), ...charts].some(Boolean))
      return nothing(t("nothingYet"), t("widen"));
    return [
      panels.gameCounts(counts),
      h("p.quiet", {}, t("gamesKey"), " ", t("intervalKey")),
      h("div.charts", {}, recordPanel(shown.playerRecord ?? null, shown.player, turnTo), charts),
    ];
  }

  ask({});
  return () =>
    h(
      "div.home.statistics",
      { "aria-busy": String(isFetching) },
      h("h1", {}, t("statistics")),
      filterPanel(asked.filter, filtersOf(asked.filter.kind), changeFilter),
      results(),
    );
}

/** The part of this page that each game brings, if it brings one. */
function loadGames() {
  return Promise.all(
    DESCRIPTORS.flatMap(({ kind, statistics }) =>
      statistics ? statistics().then((module) => ({ kind, ...module })) : [],
    ),
  );
}

/** @param {string} why @param {string} [advice] */
function nothing(why, advice) {
  return h(
    "div.panel.lone",
    { role: "status" },
    art("snail", "huge"),
    h("h2", {}, why),
    advice && h("p", {}, advice),
  );
}
