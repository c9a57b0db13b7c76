// The pack's cards, a line each. The one that is open shows its fields and its preview.

import { h, redraw } from "../../../ui/dom.js";
import { art, button, panel } from "../../../ui/widgets.js";
import { thumbnail } from "../sheet-reading.js";
import { CardFinder } from "./card-finder.js";
import { cardForm } from "./card-form.js";
import { blankCard, copyOf, MOST_CARDS } from "./cards.js";
import { cardPreview } from "./preview.js";
import { remarksView } from "./remarks.js";
import { t } from "./words.js";

/** @param {import("./work.js").Work} work @param {import("./saving.js").Saving} saving */
export function cardList(work, saving) {
  const { cards } = work.draft;
  const hasProblem = (/** @type {EditedCard} */ card) => saving.problems.has(card);
  const finder = new CardFinder(work.draft, hasProblem);
  /** @type {{card: EditedCard, isEdited: boolean, form: () => View, preview: () => View} | undefined} */
  let opened;
  /** An element follows its card when the cards before it come and go. @type {WeakMap<EditedCard, number>} */
  const keys = new WeakMap();
  let lastKey = 0;

  /** @param {EditedCard} [card] */
  function open(card) {
    if (opened?.isEdited) saving.checkCard(opened.card);
    work.open(card);
    opened = card && prepare(card);
    if (card) finder.reveal(card);
  }

  /** @param {EditedCard} card */
  function prepare(card) {
    const form = cardForm(card, work.draft, (part, values) => {
      work.change(part, values);
      saving.edited(card);
      prepared.isEdited = true;
    });
    const prepared = { card, isEdited: false, form, preview: cardPreview(card, work.draft) };
    return prepared;
  }

  /** @param {EditedCard} [card] @param {string} [control] What takes the focus. */
  function goTo(card, control = "textarea") {
    open(card);
    afterDrawing(".edited.open", (row) => {
      row.scrollIntoView();
      /** @type {HTMLElement} */ (row.querySelector(control)).focus({ preventScroll: true });
    });
  }

  /** @param {EditedCard} card @param {number} index */
  function add(card, index) {
    work.insert(card, index);
    goTo(card);
  }

  /** @param {EditedCard} card */
  function remove(card) {
    opened = undefined;
    work.remove(card);
    afterDrawing(".removed button", (undo) => undo.focus());
  }

  /** @param {EditedCard} card */
  function close(card) {
    open();
    afterDrawing(`[data-card="${keys.get(card)}"]`, (summary) => summary.focus());
  }

  /** @param {EditedCard} card */
  function row(card) {
    if (!keys.has(card)) keys.set(card, ++lastKey);
    const index = cards.indexOf(card);
    const shown = opened?.card === card ? opened : undefined;
    const summary = h(
      "button.summary",
      {
        type: "button",
        "aria-expanded": String(Boolean(shown)),
        "data-card": keys.get(card),
        "data-next": Boolean(shown),
        onclick: () => (shown ? close(card) : goTo(card, ".summary")),
      },
      h("span.rank", {}, index + 1),
      h(
        "span.words",
        { lang: work.draft.language },
        h("b", {}, card.question.trim() || t("emptyCard")),
        h("small", {}, card.answers[0] || card.answerPicture?.description),
      ),
      thumbnail(card.picture ?? (card.kind === "CHOICE" ? card.answerPicture : null)),
      art("quill"),
    );
    const disabled = cards.length >= MOST_CARDS;
    return h(
      "li.edited",
      { key: keys.get(card), class: shown && "open" },
      summary,
      remarksView(saving, card),
      shown && [
        h("div.workbench", {}, shown.form(), shown.preview()),
        h(
          "div.row.card-actions",
          {},
          button(t("closeCard"), () => close(card), { icon: "check" }),
          button(t("copyCard"), () => add(copyOf(card), index + 1), { disabled }),
          button(t("removeCard"), () => remove(card)),
        ),
      ],
    );
  }

  function removal() {
    const { removed } = work.state;
    if (!removed.length) return null;
    const question = removed[removed.length - 1].card.question.trim() || t("emptyCard");
    return h(
      "p.removed",
      { class: !opened && "in-sight" },
      h("span", {}, t("cardRemoved", { question })),
      button(t("undo"), () => goTo(work.restore(), ".summary"), {
        disabled: cards.length >= MOST_CARDS,
      }),
    );
  }

  function view() {
    const { cards: shown, pager } = finder.currentPage();
    const isFull = cards.length >= MOST_CARDS;
    const addBlank = () => add(blankCard(opened?.card ?? cards[cards.length - 1]), cards.length);
    return panel(
      t("cardCount", { count: cards.length }),
      "book",
      finder.searchView(cards.some(hasProblem)),
      pager,
      h("ol.entries", {}, shown.map(row)),
      removal(),
      button(t("addCard"), addBlank, { icon: "plus", class: "sunny", disabled: isFull }),
      isFull && h("p.quiet", {}, t("packFull", { count: MOST_CARDS })),
    );
  }

  function showProblems() {
    const first = cards.find(hasProblem);
    if (!first) return scrollTo(0, 0);
    finder.find("", cards.filter(hasProblem).length > 1);
    goTo(first, ".summary");
  }

  open(work.openCard);
  return { view, showProblems };
}

/** @param {string} selector @param {(element: HTMLElement) => void} act */
function afterDrawing(selector, act) {
  redraw();
  queueMicrotask(() => {
    const element = document.querySelector(selector);
    if (element instanceof HTMLElement) act(element);
  });
}
