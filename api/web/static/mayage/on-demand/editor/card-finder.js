// Which of a pack's cards are on the screen: a search, and a page of what it found.

import { h } from "../../../ui/dom.js";
import { button, field, toggle } from "../../../ui/widgets.js";
import { worldName } from "../pack-names.js";
import { searchFor } from "../search.js";
import { textOf } from "./cards.js";
import { t } from "./words.js";

const CARDS_A_PAGE = 20;
const SEARCH_FROM = 8;

export class CardFinder {
  search = "";
  onlyProblems = false;
  page = 0;
  /** Fixed when the search changes, so that a card does not vanish as it is edited. @type {Set<EditedCard> | null} */
  matches = null;

  /** @param {Draft<EditedCard>} draft @param {(card: EditedCard) => boolean} hasProblem */
  constructor(draft, hasProblem) {
    this.draft = draft;
    this.hasProblem = hasProblem;
  }

  get found() {
    const { matches, draft } = this;
    return matches ? draft.cards.filter((card) => matches.has(card)) : draft.cards;
  }

  /** @param {string} search @param {boolean} onlyProblems */
  find(search, onlyProblems) {
    const { cards, language } = this.draft;
    const isMatch = searchFor(search);
    const found = cards.filter(
      (card, index) =>
        (!onlyProblems || this.hasProblem(card)) &&
        (Number(search) === index + 1 ||
          isMatch(`${textOf(card)} ${card.world ? worldName(card.world, language) : ""}`)),
    );
    const matches = search.trim() || onlyProblems ? new Set(found) : null;
    Object.assign(this, { search, onlyProblems, matches, page: 0 });
  }

  /** Turns to this card's page, even if the search did not find it. @param {EditedCard} card */
  reveal(card) {
    this.matches?.add(card);
    this.page = Math.floor(this.found.indexOf(card) / CARDS_A_PAGE);
  }

  /** @param {boolean} hasProblems */
  searchView(hasProblems) {
    const { search, onlyProblems } = this;
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.find(target.value, onlyProblems);
    return [
      (search !== "" || this.draft.cards.length >= SEARCH_FROM) &&
        field(t("findCard"), { type: "search", value: search, oninput }),
      (hasProblems || onlyProblems) &&
        toggle(t("onlyProblems"), onlyProblems, (isOn) => this.find(search, isOn)),
    ];
  }

  /** The cards of the present page, and the buttons that turn it. */
  currentPage() {
    const { found } = this;
    const last = Math.max(0, Math.ceil(found.length / CARDS_A_PAGE) - 1);
    const page = Math.min(this.page, last);
    const from = page * CARDS_A_PAGE;
    const cards = found.slice(from, from + CARDS_A_PAGE);
    /** @param {string} icon @param {string} label @param {number} to */
    const turn = (icon, label, to) =>
      button("", () => Object.assign(this, { page: to }), {
        icon,
        "aria-label": label,
        disabled: to < 0 || to > last,
        "data-repeats": true,
      });
    const range = found.length
      ? t("cardRange", { from: from + 1, to: from + cards.length, count: found.length })
      : t("noneFound");
    const pager =
      (last > 0 || this.matches !== null) &&
      h(
        "div.pager",
        {},
        turn("back", t("earlierCards"), page - 1),
        h("span", { role: "status" }, range),
        turn("forward", t("laterCards"), page + 1),
      );
    return { cards, pager };
  }
}
