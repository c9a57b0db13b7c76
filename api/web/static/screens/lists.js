// Lists of games, and lists that the server keeps up to date.

import { isOffline, subscribe } from "../net/socket.js";
import { descriptorOf, isKnown } from "../table/descriptors.js";
import { namesOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { art } from "../ui/widgets.js";
import { translate } from "../words/index.js";
import { t } from "../words/lists.js";

/** @param {Listing[]} games @param {string} ifEmpty @param {(game: Listing) => string} note @param {string} [page] */
export function gameList(games, ifEmpty, note, page = "") {
  return gameRows(games, ifEmpty, (game) =>
    h("li", { key: game.id }, gameLink(game, note(game), { page })),
  );
}

/** @template {Listing} T @param {T[]} games @param {string} ifEmpty @param {(game: T) => View} row */
export function gameRows(games, ifEmpty, row) {
  const rows = games.filter(isKnown).map(row);
  return rows.length ? h("ul.entries", {}, rows) : h("p.quiet", {}, ifEmpty);
}

/** @param {Listing} game @param {string} note @param {{page?: string, terms?: string[]}} [more] */
export function gameLink(game, note, { page = "", terms } = {}) {
  const { icon, name } = descriptorOf(game);
  const colors = game.seats.map((seat) => seat.color);
  const tags = terms?.map((text) => h("span.tag", {}, text));
  return link(
    "entry",
    `/games/${game.id}${page}`,
    art(icon),
    h(
      "span",
      {},
      h("b", {}, translate(name)),
      h("small", {}, namesOf(game, colors)),
      tags && h("small.terms", {}, tags),
    ),
    note && h("span.tag", {}, note),
  );
}

/** A subscription whose every update is a whole list. @template T */
export class LiveList {
  /** Null until the server has sent it. @type {T[] | null} */
  items = null;
  /** @type {Refusal | null} */
  #failure = null;
  #following = new AbortController();
  #query;

  /** @param {AbortSignal} signal @param {string} query */
  constructor(signal, query) {
    this.#query = query;
    signal.addEventListener("abort", () => this.#following.abort());
  }

  /** Starts, or starts again. The old items show until the new ones come. @param {object} [variables] */
  follow(variables = {}) {
    this.#following.abort();
    this.#following = new AbortController();
    this.#failure = null;
    subscribe(this.#following.signal, {
      query: this.#query,
      variables: () => variables,
      next: (items) => {
        this.items = items;
      },
      failed: (refusal) => {
        this.#failure = refusal;
      },
    });
  }

  /** Draws it only if it is known, so that "none" is never said of an unknown list. @param {(items: T[]) => View} draw */
  view(draw) {
    if (this.#failure) return h("p.quiet", {}, refusalMessage(this.#failure));
    if (isOffline()) return h("p.quiet", {}, t("listOffline"));
    return this.items ? draw(this.items) : h("p.quiet", {}, t("loading"));
  }
}
