// The game that covers a tournament's page: the entrant's own, which opens and closes by itself,
// or one that they have chosen to watch.

import { gameScreen } from "../../screens/game.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { tournamentAddress } from "./addresses.js";
import { t } from "./words.js";

const RESULT_SECONDS = 10;
const HURRIED_RESULT_SECONDS = 4; // the next game's clock is running

export class ShownGame {
  /** @type {{id: string, isOwn: boolean, view: () => View, closing: AbortController, endedAt?: number} | null} */
  #shown = null;
  /** The id of the viewer's running game. @type {string | undefined} */
  #running;
  /** An own game that has been closed, and must not open again by itself. */
  #closed = { id: "", hasEnded: false };
  #ref;

  /** @param {GameRef} ref The tournament's. @param {AbortSignal} signal @param {string | null} watched */
  constructor(ref, signal, watched) {
    this.#ref = ref;
    signal.addEventListener("abort", () => this.#shown?.closing.abort());
    if (watched) this.#open(watched, false);
  }

  get isInPlay() {
    return this.#shown !== null && !this.#shown.endedAt;
  }

  /** Whether the viewer has left their running game to look at the tournament. */
  get isSetAside() {
    return !this.#shown && this.#running === this.#closed.id && !this.#closed.hasEnded;
  }

  resume() {
    this.#closed.id = "";
  }

  /** Null if no game is to be shown. @param {string | undefined} running @returns {View} */
  view(running) {
    this.#running = running;
    if (this.#isDueToClose()) this.#close();
    if (!this.#shown && running && running !== this.#closed.id) this.#open(running, true);
    return this.#shown && h("div", { key: this.#shown.id }, this.#shown.view());
  }

  get #hasNext() {
    const running = this.#running;
    return Boolean(running) && running !== this.#closed.id && running !== this.#shown?.id;
  }

  #isDueToClose() {
    if (!this.#shown) return false;
    // A hidden tab's timers are slow, and only the next game can ring for its turn.
    if (this.#hasNext && (document.hidden || !this.#shown.isOwn)) return true;
    return this.#shown.isOwn && this.#secondsLeft() <= 0;
  }

  /** By the date, as a timer stops while a tablet sleeps. */
  #secondsLeft() {
    const endedAt = this.#shown?.endedAt;
    const seconds = this.#hasNext ? HURRIED_RESULT_SECONDS : RESULT_SECONDS;
    return endedAt ? Math.ceil(seconds - (Date.now() - endedAt) / 1000) : Infinity;
  }

  /** @param {string} id @param {boolean} isOwn */
  #open(id, isOwn) {
    const closing = new AbortController();
    const organizer = {
      menuItems: () => button(t("toTournament"), () => this.#close(), { icon: "crown" }),
      endActions: () => this.#endActions(),
    };
    const view = gameScreen({ id, code: null }, closing.signal, { organizer });
    this.#shown = { id, isOwn, view, closing };
  }

  #close() {
    if (!this.#shown) return;
    const { id, isOwn, closing, endedAt } = this.#shown;
    closing.abort();
    this.#shown = null;
    if (isOwn) this.#closed = { id, hasEnded: Boolean(endedAt) };
    else history.replaceState(null, "", tournamentAddress(this.#ref));
  }

  /** The time to read the result runs from when it is first drawn, after the last animation. */
  #endActions() {
    if (!this.#shown) return null;
    this.#shown.endedAt ??= Date.now();
    const onward = button(t(this.#hasNext ? "toNextGame" : "toTournament"), () => this.#close(), {
      icon: "crown",
      class: "go big",
      "data-next": true,
    });
    const seconds = this.#secondsLeft();
    return [onward, this.#shown.isOwn && h("span.tag", { role: "timer" }, `${seconds} s`)];
  }
}
