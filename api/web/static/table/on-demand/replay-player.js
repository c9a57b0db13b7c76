// Where a replay stands, and the controls that move it.

import { h, redraw } from "../../ui/dom.js";
import { repeat } from "../../ui/time.js";
import { button } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { replaySteps } from "./replay-steps.js";

const STEP_MILLISECONDS = 1000;

export class ReplayPlayer {
  /** Null until the first state has come. @type {{step: number, game: Game, events: GameEvent[]} | null} */
  shown = null;

  #log;
  #wanted = 0;
  #isFetching = false;
  #isPlaying = false;

  /** @param {GameLog} log @param {AbortSignal} signal */
  constructor(log, signal) {
    this.#log = log;
    this.steps = replaySteps(log);
    this.last = this.steps.length - 1;
    repeat(STEP_MILLISECONDS, signal, () => {
      if (!this.#isPlaying) return;
      this.#isPlaying = this.#wanted + 1 < this.last;
      this.seek(this.#wanted + 1);
    });
  }

  /** A slider moves faster than states arrive, so only the latest is asked for. @param {number} step */
  async seek(step) {
    this.#wanted = Math.max(0, Math.min(this.last, step));
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.shown?.step !== this.#wanted) {
        const next = this.#wanted;
        const { version, moments } = this.steps[next];
        const { seats } = moments[moments.length - 1];
        const game = { ...this.#log.game, version, seats, state: await this.#log.stateAt(version) };
        this.shown = { step: next, game, events: moments.map(({ event }) => event) };
        redraw();
      }
    } finally {
      this.#isFetching = false;
    }
  }

  /** @param {number} step */
  pauseAt(step) {
    this.#isPlaying = false;
    return this.seek(step);
  }

  #playOrPause() {
    this.#isPlaying = !this.#isPlaying;
    if (this.#isPlaying && this.#wanted === this.last) this.seek(0);
  }

  slider() {
    return h("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: String(this.#wanted),
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        this.seek(target.valueAsNumber),
      "aria-label": t("moment"),
    });
  }

  buttons() {
    /** @param {number} by @param {string} icon @param {string} label */
    const stepper = (by, icon, label) =>
      button("", () => this.seek(this.#wanted + by), {
        icon,
        "aria-label": label,
        "data-repeats": true,
      });
    const action = this.#isPlaying ? "pause" : "play";
    return h(
      "div.row",
      {},
      stepper(-1, "back", t("stepBack")),
      button(t(action), () => this.#playOrPause(), { icon: action, key: "play", class: "go" }),
      stepper(1, "forward", t("stepForward")),
    );
  }
}
