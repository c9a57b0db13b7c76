// A player's name, ratings and past games.

import { listGames, query, request } from "../../net/api.js";
import { REFUSAL, STANDING } from "../../net/documents.js";
import { checkSession, session, sessionEvents } from "../../net/session.js";
import { POOLS } from "../../table/descriptors.js";
import { h, redraw } from "../../ui/dom.js";
import { viewOnDemand } from "../../ui/on-demand.js";
import { site } from "../../ui/site.js";
import { art, button, panel } from "../../ui/widgets.js";
import { language, t, translate } from "../../words/index.js";
import { gameList } from "../lists.js";

const PAGE = 10;

/** @type {Page} */
export function page({ signal }) {
  /** @type {Record<string, Standing | null>} */
  let standings = {};
  /** @type {Awaited<ReturnType<typeof listGames>>} */
  let past = { games: [], next: null };
  const account = viewOnDemand(
    import("../../on-demand/account/panel.js").then(({ accountPanel }) => accountPanel(signal)),
  );
  const blocked = viewOnDemand(
    import("../../on-demand/blocks.js").then(({ blockList }) => blockList(signal)),
  );
  const conduct = viewOnDemand(
    import("../../on-demand/moderation/player/profile.js").then(({ conductPanel }) =>
      conductPanel(signal),
    ),
  );

  const finished = (/** @type {string | null} */ after) =>
    listGames({ playerId: session()?.player.id, status: "FINISHED" }, PAGE, after);

  async function load() {
    const everyPool = `{ ${POOLS.map(([pool]) => `${pool}: standing(pool: ${pool}) ${STANDING}`).join(" ")} }`;
    [standings, past] = session()
      ? await Promise.all([site.isPrivate ? {} : query(everyPool), finished(null)])
      : [{}, { games: [], next: null }];
    redraw();
  }

  async function loadMore() {
    const before = past;
    const { games, next } = await finished(before.next);
    past = { games: [...before.games, ...games], next };
  }

  async function drawName() {
    await request(
      `mutation ($language: Language!) { result: drawName(language: $language) { ${REFUSAL} } }`,
      { language: language().toUpperCase() },
    );
    await checkSession();
  }

  /** @param {[string, Message]} pool */
  function rating([pool, name]) {
    const standing = standings[pool];
    return (
      standing &&
      h(
        "li.entry",
        {},
        h("span.rank", { class: `rank-${standing.rank}` }, standing.rank),
        h(
          "span",
          {},
          h("b", {}, translate(name)),
          h("small", {}, t("record", { won: standing.won, played: standing.played })),
        ),
        h("span.tag", {}, standing.rating),
      )
    );
  }

  load();
  sessionEvents.addEventListener("change", load, { signal });
  return () =>
    h(
      "div.columns.profile",
      {},
      h(
        "div.home",
        {},
        h(
          "section.panel",
          {},
          h("h1", {}, art("pawn-BLUE", "huge"), session()?.player.name ?? t("profile")),
          button(t("drawName"), drawName, { icon: "die" }),
          h("ul.entries", {}, POOLS.map(rating)),
        ),
        conduct(),
        account(),
      ),
      h(
        "div.home",
        {},
        panel(
          t("history"),
          "book",
          gameList(past.games, t("noHistory"), result, "/replay"),
          past.next && button(t("more"), loadMore),
        ),
        blocked(),
      ),
    );
}

/** @param {Listing} game */
function result(game) {
  const day = new Date(game.createdAt).toLocaleDateString(language(), {
    day: "numeric",
    month: "short",
  });
  const rank = game.seats.find((seat) => game.myColors.includes(seat.color))?.rank;
  return rank && game.myColors.length === 1 ? `${day}\n${t("placed", { rank })}` : day;
}
