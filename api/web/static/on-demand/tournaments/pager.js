// One page at a time of a long list that the server keeps up to date.

import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { t } from "./words.js";

export class Pager {
  /** The cursor before each page that has been turned to. @type {(string | null)[]} */
  #cursors = [];
  /** True from a turn until its page has come, when the cursor on screen is out of date. */
  isTurning = false;
  #sizes;
  #onTurn;

  /**
   * @param {[first: number, later: number]} sizes Nearly everybody stays on the first page, so it is short.
   * @param {() => void} onTurn
   */
  constructor(sizes, onTurn) {
    this.#sizes = sizes;
    this.#onTurn = onTurn;
  }

  get isAtStart() {
    return this.#cursors.length === 0;
  }

  get size() {
    return this.#sizes[this.isAtStart ? 0 : 1];
  }

  get after() {
    return this.#cursors[this.#cursors.length - 1] ?? null;
  }

  rewind() {
    this.#turnTo([]);
  }

  /** @param {(string | null)[]} cursors */
  #turnTo(cursors) {
    this.#cursors = cursors;
    this.isTurning = true;
    this.#onTurn();
  }

  /** @param {Connection<unknown>} page @param {string} label What the list is. */
  view({ pageInfo: { hasNextPage, endCursor } }, label) {
    if (this.isAtStart && !hasNextPage) return null;
    /** @param {string} text @param {string} icon @param {(string | null)[] | false} cursors */
    const turn = (text, icon, cursors) =>
      button(text, () => cursors && !this.isTurning && this.#turnTo(cursors), {
        icon,
        disabled: !cursors,
        "data-repeats": true,
      });
    return h(
      "nav.tournament-pager",
      { "aria-label": label },
      turn(t("previousPage"), "back", !this.isAtStart && this.#cursors.slice(0, -1)),
      h("b", { role: "status" }, t("page", { number: this.#cursors.length + 1 })),
      turn(t("nextPage"), "forward", hasNextPage && [...this.#cursors, endCursor]),
    );
  }
}

/** @template Node @param {Connection<Node>} page */
export const nodesOf = ({ edges }) => edges.map(({ node }) => node);
