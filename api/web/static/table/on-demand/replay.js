// A game's board, step by step, with a slider and a button that plays it.

import { h } from "../../ui/dom.js";
import { onDemand } from "../../ui/on-demand.js";
import { loading } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { descriptorOf } from "../descriptors.js";
import { seatList, tableLayout } from "../layout.js";
import { ReplayPlayer } from "./replay-player.js";
import { storyOf } from "./replay-steps.js";
import { watcherScene } from "./small-board.js";

/** @param {GameLog} log @param {AbortSignal} signal */
export function replayOf(log, signal, { isReviewed = false } = {}) {
  const descriptor = descriptorOf(log.game);
  const presenter = descriptor.presenter();
  const player = new ReplayPlayer(log, signal);
  const { steps, last } = player;
  const versions = steps.map((step) => step.version);
  const pauseAt = (/** @type {number} */ step) => player.pauseAt(step);
  const reviewer =
    isReviewed && descriptor.review
      ? onDemand(descriptor.review().then(({ review }) => review(log.ref, versions, pauseAt)))
      : {};
  player.seek(0);

  /** @param {View} [actions] */
  function view(actions) {
    if (!player.shown) return loading();
    const { game, step, events } = player.shown;
    const { board, overlay, controls } = presenter.draw(watcherScene(game, events));
    const review = reviewer.ready?.(game, step);
    const story = review?.move?.story ?? [...storyOf(game, steps[step]), review?.warning].join(" ");
    const status = h(
      "div.panel.player",
      {},
      h("h1", {}, t("replay"), h("small.tag", {}, `${step} / ${last}`)),
      player.slider(),
      review?.marks,
      player.buttons(),
      h("p.story", { role: "status" }, story),
      review?.list ?? reviewer.failure?.(),
    );
    return tableLayout(game, {
      status,
      controls,
      board: review?.move?.board ?? board,
      overlay,
      seats: seatList(game, presenter),
      actions,
    });
  }

  /** @param {number} version */
  const showVersion = (version) => pauseAt(versions.filter((each) => each <= version).length - 1);
  return { view, showVersion };
}
