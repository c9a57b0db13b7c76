// A game as a spectator sees it: live while it is played, and then as a replay.

import { readGame } from "../../net/api.js";
import { descriptorOf } from "../../table/descriptors.js";
import { seatList, tableLayout } from "../../table/layout.js";
import { LiveGame } from "../../table/live-game.js";
import { readLog } from "../../table/on-demand/game-log.js";
import { ReplayPlayer } from "../../table/on-demand/replay-player.js";
import { storyOf } from "../../table/on-demand/replay-steps.js";
import { watcherScene } from "../../table/on-demand/small-board.js";
import { hasEnded } from "../../table/seats.js";
import { status } from "../../table/status.js";
import { h, redraw } from "../../ui/dom.js";
import { gameAddress } from "../../ui/navigation.js";
import { refusalMessage } from "../../ui/notices.js";
import { repeat } from "../../ui/time.js";
import { art, loading } from "../../ui/widgets.js";
import { t } from "./words.js";

const CLOCK_MILLISECONDS = 500;
const { signal } = new AbortController(); // it lasts as long as the page

/** @param {GameRef} ref @returns {() => View} */
export function embeddedBoard(ref) {
  /** @type {() => View} */
  let view = loading;

  /** @param {Promise<() => View>} next */
  const show = (next) =>
    next
      .catch((error) => {
        if (!error.refusal) throw error;
        return () => message(refusalMessage(error.refusal));
      })
      .then((ready) => {
        view = ready;
        redraw();
      });

  async function open() {
    const game = await readGame(ref, "{ status }");
    if (!game || hasEnded(game)) return replay(ref, false);
    return live(ref, () => show(replay(ref, true)));
  }

  show(open());
  return () => view();
}

/** @param {GameRef} ref @param {() => unknown} onEnd */
function live(ref, onEnd) {
  const liveGame = new LiveGame(ref, signal, true);
  let isOver = false;
  repeat(CLOCK_MILLISECONDS, signal, () => liveGame.game?.deadline && redraw());

  return () => {
    const { game, presenter, events, failure } = liveGame;
    if (failure) return message(refusalMessage(failure));
    if (!game || !presenter) return loading();
    if (hasEnded(game) && !isOver) {
      isOver = true;
      onEnd();
    }
    if (!game.state) return message(t("embed.notStarted"), wayOut(ref));
    return table(game, presenter, events, status(game, [], "", false), wayOut(ref));
  };
}

/** @param {GameRef} ref @param {boolean} startsAtEnd For somebody who has watched it live. */
async function replay(ref, startsAtEnd) {
  const log = await readLog(ref);
  if (!log) return () => message(t("embed.unavailable"));
  if (!log.game.state) return () => message(t("event.GameAborted"));
  const presenter = descriptorOf(log.game).presenter();
  const player = new ReplayPlayer(log, signal);
  await player.seek(startsAtEnd ? player.last : 0);

  return () => {
    if (!player.shown) return loading();
    const { game, step, events } = player.shown;
    const story = h(
      "div.status.told",
      {},
      h("h1.visually-hidden", {}, t("replay")),
      h("p", { role: "status" }, storyOf(game, player.steps[step]).join(" ")),
    );
    const actions = [player.buttons(), player.slider(), wayOut(ref, "/replay")];
    return table(game, presenter, events, story, actions);
  };
}

/** @param {Game} game @param {Presenter<any>} presenter @param {GameEvent[]} events @param {View} heading @param {View} actions */
function table(game, presenter, events, heading, actions) {
  const { board, overlay, controls } = presenter.draw(watcherScene(game, events));
  const seats = seatList(game, presenter);
  const parts = {
    status: heading,
    controls,
    board,
    overlay: !game.paused && overlay,
    seats,
    actions,
  };
  return tableLayout(game, parts, "live");
}

/** No other page can be framed, so it opens in a tab of its own. @param {GameRef} ref */
function wayOut({ id, code }, page = "") {
  const props = { href: gameAddress(id, code, page), target: "_blank", rel: "noopener" };
  return h("a.button.way-out", { ...props, "aria-label": t("embed.open") }, "Tablée ↗");
}

/** @param {string} text @param {View} [onward] */
const message = (text, onward) =>
  h("section.message", {}, art("snail", "huge"), h("h1", {}, text), onward);
