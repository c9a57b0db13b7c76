import { listGames } from "../net/api.js";
import { LISTING } from "../net/documents.js";
import { session } from "../net/session.js";
import { subscribe } from "../net/socket.js";
import { againstBot, onThisDevice } from "../table/create-table.js";
import { DESCRIPTORS, GAME_PAGES } from "../table/descriptors.js";
import { BOT_LEVELS } from "../table/seats.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { repeat } from "../ui/time.js";
import { art, button, choice, panel } from "../ui/widgets.js";
import { t, translate } from "../words/index.js";
import { codeForm } from "./join.js";
import { gameList, leaderboard } from "./lists.js";

/** @typedef {import("../table/descriptors.js").Descriptor} Descriptor */

const REFRESH_MILLISECONDS = 15_000;

/** @type {Page} */
export function homePage({ signal }) {
  /** @type {Record<"lobby" | "running" | "mine", Listing[]>} */
  const games = { lobby: [], running: [], mine: [] };
  /** @type {BotLevel} */
  let level = "EASY";
  let isOpening = false;
  const standings = leaderboard(signal);

  subscribe(signal, {
    query: `subscription { lobbyUpdates(first: 8) { ${LISTING} } }`,
    next: (open) => {
      games.lobby = open;
    },
  });
  repeat(REFRESH_MILLISECONDS, signal, async () => {
    const playerId = session()?.player.id;
    const own = playerId
      ? [
          { playerId, status: "PLAYING" },
          { playerId, status: "OPEN" },
        ]
      : [];
    const [running, ...mine] = await Promise.all(
      [{ status: "PLAYING" }, ...own].map((filter) => listGames(filter, 20)),
    );
    games.running = running.games
      .filter((game) => game.visibility === "PUBLIC" && !game.myColors.length)
      .slice(0, 8);
    games.mine = mine.flatMap((page) => page.games);
    redraw();
  });

  /** @param {typeof againstBot} open @param {Descriptor} descriptor */
  async function play(open, descriptor) {
    isOpening = true;
    try {
      const id = await open(descriptor, level);
      if (!signal.aborted) go(gameAddress(id));
    } finally {
      isOpening = false;
    }
  }

  /** @param {Descriptor} descriptor */
  function box(descriptor) {
    const { slug, name, ages, pitch, cover, hasBots, howToPlay } = descriptor;
    return h(
      "section.box",
      { class: slug, "aria-label": translate(name) },
      cover(),
      h("h2", {}, translate(name), ages && h("small.tag", {}, translate(ages))),
      h("p", {}, translate(pitch)),
      h(
        "div.ways",
        {},
        hasBots &&
          button(t("playBot"), () => play(againstBot, descriptor), {
            icon: "robot",
            class: "go big",
            disabled: isOpening,
          }),
        button(t("playTogether"), () => play(onThisDevice, descriptor), {
          icon: "people",
          disabled: isOpening,
        }),
        link("button", `/match/${slug}`, art("globe"), t("playNow")),
        link("button", `/new/${slug}`, art("plus"), t("makeTable")),
        howToPlay && link("button", `/how/${slug}`, art("book"), t("howToPlay")),
      ),
    );
  }

  return () =>
    h(
      "div.home",
      {},
      h(
        "div.hello",
        {},
        h("h1", {}, t("hello")),
        choice(
          t("difficulty"),
          BOT_LEVELS.map((each) => [each, t(`level.${each}`)]),
          level,
          (each) => {
            level = each;
          },
        ),
      ),
      h("div.columns", {}, DESCRIPTORS.map(box)),
      games.mine.length > 0 && panel(t("myGames"), "play", gameList(games.mine, "", progress)),
      h(
        "div.columns",
        {},
        panel(t("haveCode"), "ticket", codeForm()),
        panel(
          t("lobby"),
          "people",
          gameList(
            games.lobby,
            t("noTables"),
            (game) => `${game.seats.length} / ${game.maxPlayers}`,
          ),
        ),
        panel(
          t("toWatch"),
          "eye",
          gameList(games.running, t("nothingToWatch"), () => t("watch")),
        ),
        standings(),
      ),
      h(
        "footer.row",
        {},
        link("button", "/statistics", art("chart"), t("statistics")),
        GAME_PAGES.map(({ address, icon, title }) =>
          link("button", address, art(icon), translate(title)),
        ),
        h("a.button.plain", { href: "/graphql" }, t("api")),
      ),
    );
}

/** @param {Listing} game */
function progress(game) {
  if (game.status === "OPEN") return t("notStarted");
  return t(game.myColors.some((color) => game.waitingFor.includes(color)) ? "yourTurn" : "resume");
}
