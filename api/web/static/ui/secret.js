// A secret on a device that several share. It is shown on purpose, to one seat, after the others
// have been asked to look away, and it hides again.

import { t } from "../words/index.js";
import { h, redraw } from "./dom.js";
import { art, button } from "./widgets.js";

export class Secret {
  /** @type {"hidden" | "asking" | "shown"} */
  #state = "hidden";
  #subject = "";
  #seconds;
  #onShown = () => {};
  /** Aborted when the secret hides. */
  #showing = new AbortController();

  /** @param {number} [seconds] How long it shows. Without it, until it is hidden or replaced. */
  constructor(seconds) {
    this.#seconds = seconds;
  }

  get isAsking() {
    return this.#state === "asking";
  }

  get isShown() {
    return this.#state === "shown";
  }

  /** Call it on each draw, with a key for whose secret is at stake. Another key hides it. @param {string} subject */
  follow(subject) {
    if (subject !== this.#subject) this.hide();
    this.#subject = subject;
  }

  /** Asks the others to look away, unless they already are. @param {() => void} [onShown] */
  request(onShown = () => {}) {
    this.#onShown = onShown;
    if (this.isShown) this.#show();
    else this.#state = "asking";
  }

  hide() {
    this.#showing.abort();
    this.#state = "hidden";
  }

  /** What to draw while `isAsking`. @param {Color} color @param {string} name @param {{mayCancel?: boolean, picture?: View}} [how] */
  prompt(color, name, { mayCancel = false, picture } = {}) {
    const created = (/** @type {HTMLElement} */ element) => element.focus();
    return h(
      "div.handover",
      { key: this.#subject },
      h("div.row", {}, art(`pawn-${color}`, "huge"), picture),
      h("p", { role: "status" }, t("lookAway", { name })),
      h(
        "div.row",
        {},
        button(t("ready"), () => this.#show(), { class: "go big", created, "data-next": true }),
        mayCancel && button(t("cancel"), () => this.hide()),
      ),
    );
  }

  #show() {
    this.hide();
    this.#state = "shown";
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    const expire = () => {
      this.hide();
      redraw();
    };
    // Whoever wakes the tablet may be somebody else.
    document.addEventListener("visibilitychange", expire, { signal });
    if (this.#seconds) {
      const timer = setTimeout(expire, this.#seconds * 1000);
      signal.addEventListener("abort", () => clearTimeout(timer));
    }
    this.#onShown();
  }
}
