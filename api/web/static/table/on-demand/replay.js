// A game's board, step by step, with a slider and a button that plays it.

import { h, redraw } from "../../ui/dom.js";
import { onDemand } from "../../ui/on-demand.js";
import { repeat } from "../../ui/time.js";
import { button, loading } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { descriptorOf } from "../descriptors.js";
import { seatList, tableLayout } from "../layout.js";
import { replaySteps, storyOf } from "./replay-steps.js";
import { watcherScene } from "./small-board.js";

const STEP_MILLISECONDS = 1000;

/** @param {GameLog} log @param {AbortSignal} signal */
export function replayOf(log, signal, { isReviewed = false } = {}) {
  const descriptor = descriptorOf(log.game);
  const presenter = descriptor.presenter();
  const steps = replaySteps(log);
  const versions = steps.map((step) => step.version);
  const last = steps.length - 1;
  let wanted = 0;
  /** @type {{step: number, game: Game} | null} */
  let shown = null;
  let isFetching = false;
  let isPlaying = false;

  /** A slider moves faster than states arrive, so only the latest is asked for. @param {number} step */
  async function seek(step) {
    wanted = Math.max(0, Math.min(last, step));
    if (isFetching) return;
    isFetching = true;
    try {
      while (shown?.step !== wanted) {
        const next = wanted;
        const { version, moments } = steps[next];
        const { seats } = moments[moments.length - 1];
        shown = {
          step: next,
          game: { ...log.game, version, seats, state: await log.stateAt(version) },
        };
        redraw();
      }
    } finally {
      isFetching = false;
    }
  }

  function playOrPause() {
    isPlaying = !isPlaying;
    if (isPlaying && wanted === last) seek(0);
  }

  /** @param {number} step */
  function pauseAt(step) {
    isPlaying = false;
    return seek(step);
  }

  const reviewer =
    isReviewed && descriptor.review
      ? onDemand(descriptor.review().then(({ review }) => review(log.ref, versions, pauseAt)))
      : {};
  seek(0);
  repeat(STEP_MILLISECONDS, signal, () => {
    if (!isPlaying) return;
    isPlaying = wanted + 1 < last;
    seek(wanted + 1);
  });

  /** @param {View} [actions] */
  function view(actions) {
    if (!shown) return loading();
    const { game, step } = shown;
    const events = steps[step].moments.map(({ event }) => event);
    const { board, overlay, controls } = presenter.draw(watcherScene(game, events));
    const review = reviewer.ready?.(game, step);
    const story = review?.move?.story ?? [...storyOf(game, steps[step]), review?.warning].join(" ");
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      seek(target.valueAsNumber);
    const status = h(
      "div.panel.player",
      {},
      h("h1", {}, t("replay"), h("small.tag", {}, `${step} / ${last}`)),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: String(wanted),
        oninput,
        "aria-label": t("moment"),
      }),
      review?.marks,
      h(
        "div.row",
        {},
        button("", () => seek(wanted - 1), {
          icon: "back",
          "aria-label": t("stepBack"),
          "data-repeats": true,
        }),
        button(t(isPlaying ? "pause" : "play"), playOrPause, {
          icon: isPlaying ? "pause" : "play",
          key: "play",
          class: "go",
        }),
        button("", () => seek(wanted + 1), {
          icon: "forward",
          "aria-label": t("stepForward"),
          "data-repeats": true,
        }),
      ),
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
