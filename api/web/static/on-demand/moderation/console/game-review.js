// A game as a moderator sees it: who played, what can be done about it, and its replay.

import { descriptorOf } from "../../../table/descriptors.js";
import { readLog } from "../../../table/on-demand/game-log.js";
import { replayOf } from "../../../table/on-demand/replay.js";
import { h } from "../../../ui/dom.js";
import { gameAddress, link } from "../../../ui/navigation.js";
import { art, button } from "../../../ui/widgets.js";
import { translate } from "../../../words/index.js";
import { actionButton } from "./actions.js";
import { gameFacts, playerLink } from "./parts.js";
import { Reading, read } from "./requests.js";
import { t } from "./words.js";

/** @type {GameReader} */
const readAsModerator = ({ id }, selection) => read(`game(id: $id) ${selection}`, { id });

/** @param {string} id @param {AbortSignal} signal */
export function gameReview(id, signal) {
  let playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());

  const reading = new Reading(async () => {
    const ref = { id, code: null };
    /** @type {[GameLog | null, Pick<ResultDetails, "unratedReason" | "ratingsWithheld">]} */
    const [log, outcome] = await Promise.all([
      readLog(ref, readAsModerator),
      readAsModerator(ref, "{ unratedReason ratingsWithheld }"),
    ]);
    if (!log || signal.aborted) return null;
    playing.abort();
    playing = new AbortController();
    return { game: log.game, ...outcome, replay: log.game.state && replayOf(log, playing.signal) };
  });

  /** @param {NonNullable<typeof reading.value>} found @param {() => unknown} refresh */
  function details({ game, unratedReason, ratingsWithheld }, refresh) {
    const isLive = game.status === "OPEN" || game.status === "PLAYING";
    const hasMovedRatings =
      game.rated && game.status === "FINISHED" && !unratedReason && !ratingsWithheld;
    const clock = game.turnSeconds ? t("turnLimit", { seconds: game.turnSeconds }) : t("noLimit");
    return [
      h("p", {}, [translate(descriptorOf(game).name), ...gameFacts(game), clock].join(" · ")),
      h("ul.entries", {}, firstSeats(game).map(seatRow)),
      ratingsWithheld && h("p.quiet", {}, t(`unrated.${ratingsWithheld}`)),
      h(
        "div.row",
        {},
        isLive && [
          button(t("refresh"), refresh, { icon: "turn" }),
          game.visibility === "PUBLIC" &&
            link("button", gameAddress(id), art("eye"), t("watchLive")),
          actionButton("abortGame", id, refresh),
        ],
        hasMovedRatings && actionButton("voidRatings", id, refresh),
      ),
    ];
  }

  return {
    reading,
    /** @param {() => unknown} refresh Reads again all that the screen shows of this game. */
    details: (refresh = reading.reload) =>
      reading.view((found) => (found ? details(found, refresh) : t("noSuchGame"))),
    replay: () => reading.value?.replay && h("div.console-replay", {}, reading.value.replay.view()),
    /** @param {Player} player */
    colorOf: (player) =>
      reading.value &&
      firstSeats(reading.value.game).find((seat) => seat.player.id === player.id)?.color,
    /** @param {number} version */
    showVersion(version) {
      document.querySelector(".console-replay")?.scrollIntoView();
      return reading.value?.replay?.showVersion(version);
    },
  };
}

/** Before a bot replaced anybody. @param {Game} game */
const firstSeats = ({ startingSeats, seats }) => (startingSeats?.length ? startingSeats : seats);

/** @param {Seat} seat */
const seatRow = ({ color, player, botLevel }) =>
  h(
    "li.entry",
    { key: color },
    art(`pawn-${color}`, "", t(`pawn.${color}`)),
    playerLink({ ...player, botLevel }),
  );
