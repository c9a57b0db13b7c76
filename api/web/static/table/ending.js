// The end screen.

import { readGame, request } from "../net/api.js";
import { REFUSAL } from "../net/documents.js";
import { withRetries } from "../net/http.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { viewOnDemand } from "../ui/on-demand.js";
import { backoff, sleep } from "../ui/time.js";
import { art, button } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { blockButton } from "./blocking.js";
import { descriptorOf } from "./descriptors.js";
import { bubble } from "./presence.js";
import { isHost, nameOf, namesOf } from "./seats.js";

const RATING_TRIES = 8;

/** @param {GameRef} ref @param {import("./presence.js").TablePresence} presence @param {Presenter<any>} presenter @param {boolean} isProjector */
export function ending(ref, presence, presenter, isProjector) {
  /** @type {Pick<Seat, "color" | "ratingChange">[] | undefined} */
  let ratings;
  /** @type {(() => View) | undefined} */
  let reportView;

  /** Polls, because ratings are computed just after the end. Some rated games never get any. */
  async function readRatings() {
    ratings = [];
    for (
      let tries = 0;
      tries < RATING_TRIES && !ratings?.some((seat) => seat.ratingChange);
      tries++
    ) {
      await sleep(backoff(tries));
      ratings = (await readGame(ref, "{ seats { color ratingChange { before after } } }")).seats;
      redraw();
    }
  }

  async function rematch() {
    const mutation = `mutation ($id: ID!) { result: rematch(gameId: $id) { ... on GameUpdate { game { id } } ${REFUSAL} } }`;
    go(gameAddress((await withRetries(() => request(mutation, { id: ref.id }))).game.id));
  }

  /** @param {Game} game @param {Seat} seat */
  function rank(game, { color, rank }) {
    const change = ratings?.find((seat) => seat.color === color)?.ratingChange;
    const gain = change ? change.after - change.before : 0;
    const phrase = presence.phrases.get(color)?.phrase;
    return h(
      "li.seat",
      { class: color },
      h("span.rank", { class: `rank-${rank}` }, rank),
      art(`pawn-${color}`, "face", t(`pawn.${color}`)),
      h(
        "div.who",
        {},
        h("b", {}, nameOf(game, color)),
        change &&
          h("span.tag.rating", {}, `${change.after} (${gain < 0 ? "−" : "+"}${Math.abs(gain)})`),
      ),
      h("div.holdings", {}, presenter.holdings?.(game, color)),
      phrase && bubble(phrase),
    );
  }

  /** @param {Game} game */
  function results(game) {
    const ranked = [...game.seats].sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
    const winners = ranked.filter((seat) => seat.rank === 1).map((seat) => seat.color);
    const eager = presence.rematchWantedBy.filter((color) => !game.myColors.includes(color));
    return h(
      "section.panel.lone.ending",
      {},
      h(
        "div.winners",
        {},
        art("confetti", "huge"),
        winners.map((color) => h("div.winner", {}, art("crown"), art(`pawn-${color}`, "huge"))),
        art("confetti", "huge"),
      ),
      h("h1", {}, t("wellDone", { names: namesOf(game, winners) })),
      h(
        "ol.ranks",
        {},
        ranked.map((seat) => rank(game, seat)),
      ),
      eager.length > 0 &&
        h("p.tag", { role: "status" }, t("wantsRematch", { names: namesOf(game, eager) })),
      h(
        "div.row",
        {},
        (game.myColors.length > 0 || isHost(game)) &&
          button(t("rematch"), rematch, { icon: "turn", class: "go big", "data-next": true }),
        link("button", gameAddress(game.id, ref.code, "/replay"), art("eye"), t("replay")),
        game.myColors.length > 0 &&
          button(t("say"), () => presence.offerPhrases(game.myColors[0]), { icon: "speech" }),
        link("button", "/", art("home"), t("backHome")),
        blockButton(game),
      ),
    );
  }

  return (/** @type {Game} */ game) => {
    if (game.rated && !ratings) readRatings();
    const { report } = descriptorOf(game);
    if (isProjector || !report?.isShown(game)) return results(game);
    reportView ??= viewOnDemand(report.load().then((module) => module.report(game)));
    return [results(game), reportView()];
  };
}
