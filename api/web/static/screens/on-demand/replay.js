// A finished game, step by step, and the check of its draws.

import { descriptorOf } from "../../table/descriptors.js";
import { seatList, tableLayout } from "../../table/layout.js";
import { readLog } from "../../table/on-demand/game-log.js";
import { replaySteps, storyOf } from "../../table/on-demand/replay-steps.js";
import { watcherScene } from "../../table/on-demand/small-board.js";
import { hasEnded } from "../../table/seats.js";
import { h, redraw } from "../../ui/dom.js";
import { gameAddress, go, link } from "../../ui/navigation.js";
import { refusalMessage, showNotice } from "../../ui/notices.js";
import { onDemand } from "../../ui/on-demand.js";
import { repeat } from "../../ui/time.js";
import { art, button, errorScreen, loading } from "../../ui/widgets.js";
import { t } from "../../words/index.js";

const STEP_MILLISECONDS = 1000;

/** @type {Page} */
export function page({ part: id, query, signal }) {
  const ref = { id, code: query.get("code") };
  /** @type {() => View} */
  let view = loading;
  readLog(ref)
    .then(
      (log) => {
        if (log?.game.state && hasEnded(log.game)) view = replay(log, ref, signal);
        else if (!log) view = () => errorScreen(t("refusal.NO_SUCH_GAME"));
        else if (!signal.aborted) go(gameAddress(id, ref.code), { replace: true });
      },
      (error) => {
        view = () => errorScreen(refusalMessage(error.refusal));
      },
    )
    .finally(redraw);
  return () => view();
}

/** @param {GameLog} log @param {GameRef} ref @param {AbortSignal} signal */
function replay(log, ref, signal) {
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
  /** @type {(() => View) | undefined} */
  let verdict;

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

  async function check() {
    const [checker, gameAudit] = await Promise.all([
      import("../../on-demand/fairness/verdict.js"),
      descriptor.audit?.(),
    ]).catch(() => []);
    if (checker) verdict = await checker.checkDice(log, gameAudit?.checkDraws);
    else showNotice(t("notLoaded"));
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

  const reviewer = descriptor.review
    ? onDemand(descriptor.review().then(({ review }) => review(ref, versions, pauseAt)))
    : {};
  seek(0);
  repeat(STEP_MILLISECONDS, signal, () => {
    if (!isPlaying) return;
    isPlaying = wanted + 1 < last;
    seek(wanted + 1);
  });

  return () => {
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
    const actions = [
      button(t("checkDice"), check, { icon: "die", class: "sunny" }),
      link("button", gameAddress(ref.id, ref.code), art("trophy"), t("results")),
    ];
    return [
      tableLayout(game, {
        status,
        controls,
        board: review?.move?.board ?? board,
        overlay,
        seats: seatList(game, presenter),
        actions,
      }),
      verdict?.(),
    ];
  };
}
