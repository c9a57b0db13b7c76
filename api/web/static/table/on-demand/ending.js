// The end screen.

import { readGame } from "../../net/api.js";
import { h, redraw } from "../../ui/dom.js";
import { gameAddress, link } from "../../ui/navigation.js";
import { viewOnDemand } from "../../ui/on-demand.js";
import { backoff, sleep } from "../../ui/time.js";
import { art, button } from "../../ui/widgets.js";
import { descriptorOf } from "../descriptors.js";
import { isOrganized, organizerLink } from "../organizer.js";
import { bubble } from "../presence.js";
import { safetyButtons } from "../safety.js";
import { nameOf, namesOf, pictureOf } from "../seats.js";
import { rematchOffer } from "./rematch.js";
import { t } from "./words.js";

const RATING_TRIES = 8;
const OUTCOME =
  "{ unratedReason ratingsWithheld seats { color ranOutOfTime ratingChange { before after } } }";

/** @param {GameRef} ref @param {import("../presence.js").TablePresence} presence @param {Presenter<any>} presenter @param {boolean} isProjector @param {OrganizerParts} [organizer] */
export function ending(ref, presence, presenter, isProjector, organizer) {
  /** @type {ResultDetails | null | undefined} */
  let outcome;
  /** @type {(() => View) | undefined} */
  let reportView;
  /** @type {(() => View) | undefined} */
  let rematchView;

  /** The first answer has the ratings, unless the server is far behind with them. @param {Game} game */
  async function readOutcome(game) {
    outcome = null;
    for (let tries = 0; tries < RATING_TRIES && !presence.signal.aborted; tries++) {
      /** @type {ResultDetails | null} */
      const found = await readGame(ref, OUTCOME);
      outcome = found;
      redraw();
      const isUnrated = !game.rated || found?.unratedReason || found?.ratingsWithheld;
      if (isUnrated || found?.seats.some((s) => s.ratingChange)) return;
      await sleep(backoff(tries));
    }
  }

  /** @param {Color} color */
  const outcomeOf = (color) => outcome?.seats.find((seat) => seat.color === color);

  /** @param {Color} color */
  function departure(color) {
    const seat = outcomeOf(color);
    const how = seat?.ranOutOfTime
      ? [art("hourglass"), t("outOfTime")]
      : [art("flag"), t("gaveUp")];
    return seat && h("small.tag", {}, how);
  }

  /** @param {Game} game @param {Seat} seat */
  function rank(game, { color, rank, resigned }) {
    const change = outcomeOf(color)?.ratingChange;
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
        pictureOf(game, color),
        h("b", {}, nameOf(game, color)),
        resigned && departure(color),
        change &&
          h("span.tag.rating", {}, `${change.after} (${gain < 0 ? "−" : "+"}${Math.abs(gain)})`),
      ),
      h("div.holdings", {}, presenter.holdings?.(game, color)),
      phrase && bubble(phrase),
    );
  }

  /** What would otherwise look like a mistake in the ranking. @param {Game} game @param {Color[]} winners */
  function explanations(game, winners) {
    const change = winners.length === 1 && outcomeOf(winners[0])?.ratingChange;
    const unrated = outcome?.unratedReason ?? outcome?.ratingsWithheld;
    return [
      game.seats.some((seat) => seat.resigned) && t("leaversRankLast"),
      unrated && unrated !== "ABORTED" && t(`unrated.${unrated}`),
      change && change.after === change.before && t("ratingCeiling"),
    ].map((text) => text && h("p.quiet", {}, text));
  }

  /** @param {Game} game */
  function nextGame(game) {
    if (isOrganized(game))
      return h(
        "div.row",
        {},
        organizer ? organizer.endActions(game) : organizerLink(game, "button go big"),
      );
    rematchView ??= rematchOffer(game, presence, isProjector);
    return rematchView();
  }

  /** @param {Game} game */
  function results(game) {
    const ranked = [...game.seats].sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
    const winners = ranked.filter((seat) => seat.rank === 1).map((seat) => seat.color);
    return h(
      "section.panel.lone.ending",
      {},
      h(
        "div.cheers",
        {},
        h(
          "div.winners",
          {},
          art("confetti", "huge"),
          winners.map((color) => h("div.winner", {}, art("crown"), art(`pawn-${color}`, "huge"))),
          art("confetti", "huge"),
        ),
        h("h1", {}, t("wellDone", { names: namesOf(game, winners) })),
        nextGame(game),
      ),
      h(
        "div.standings",
        {},
        h(
          "ol.ranks",
          {},
          ranked.map((seat) => rank(game, seat)),
        ),
        explanations(game, winners),
      ),
      h(
        "div.row",
        {},
        !game.lessonId &&
          link("button", gameAddress(game.id, ref.code, "/replay"), art("eye"), t("replay")),
        game.myColors.length > 0 &&
          button(t("say"), () => presence.offerPhrases(game.myColors[0]), { icon: "speech" }),
        !game.lessonId && link("button", "/", art("home"), t("backHome")),
        safetyButtons(game),
      ),
    );
  }

  return (/** @type {Game} */ game) => {
    const needsOutcome = game.rated || game.seats.some((seat) => seat.resigned);
    if (needsOutcome && outcome === undefined) readOutcome(game);
    const { report } = descriptorOf(game);
    if (isProjector || isOrganized(game) || !report?.isShown(game)) return results(game);
    reportView ??= viewOnDemand(report.load().then((module) => module.report(game)));
    return [results(game), reportView()];
  };
}
