// The answers of the open card: its choices, or what a child may type.

import { h } from "../../../ui/dom.js";
import { button, field, toggle } from "../../../ui/widgets.js";
import { blankChoice } from "./cards.js";
import { pictureField } from "./picture-field.js";
import { t } from "./words.js";

const LONGEST_ANSWER = 200;
const MOST_ANSWERS = 20;

/** @typedef {EditedCard["wrong"][number]} Choice */

/** @param {EditedCard} card @param {import("./card-form.js").Change} change */
export function answerFields(card, change) {
  const rightPicture = pictureField(
    () => card.answerPicture,
    (answerPicture) => change(card, { answerPicture }),
  );
  /** @type {WeakMap<Choice, ReturnType<typeof pictureField>>} */
  const wrongPictures = new WeakMap();
  /** The label of a line that has just been added, and so takes the focus. */
  let added = "";

  /** @param {string} label @param {string} value @param {(text: string) => void} write @param {() => void} [remove] */
  function line(label, value, write, remove) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => write(target.value);
    const created = (/** @type {HTMLElement} */ input) => {
      if (added !== label) return;
      added = "";
      input.focus();
    };
    return h(
      "div.line",
      { key: label },
      field(label, { value, maxlength: LONGEST_ANSWER, autocomplete: "off", oninput, created }),
      remove && button("", remove, { icon: "erase", "aria-label": t("removeLine", { label }) }),
    );
  }

  /** @param {string} label @param {number} index */
  function answerLine(label, index) {
    const write = (/** @type {string} */ text) =>
      change(card, { answers: card.answers.map((each, at) => (at === index ? text : each)) });
    const remove = () => change(card, { answers: card.answers.filter((_, at) => at !== index) });
    return line(label, card.answers[index], write, index ? remove : undefined);
  }

  /** @param {Choice} choice @param {number} index */
  function wrongChoice(choice, index) {
    const label = t("wrongChoice", { number: index + 1 });
    const picture =
      wrongPictures.get(choice) ??
      pictureField(
        () => choice.picture,
        (picture) => change(choice, { picture }),
      );
    wrongPictures.set(choice, picture);
    const remove = () => change(card, { wrong: card.wrong.filter((each) => each !== choice) });
    return h(
      "div.part",
      { key: label },
      line(label, choice.text, (text) => change(choice, { text }), remove),
      picture(label),
    );
  }

  function choices() {
    const add = () => {
      change(card, { wrong: [...card.wrong, blankChoice()] });
      added = t("wrongChoice", { number: card.wrong.length });
    };
    return [
      h("div.part.right", {}, answerLine(t("rightChoice"), 0), rightPicture(t("rightChoice"))),
      card.wrong.map(wrongChoice),
      card.wrong.length < MOST_ANSWERS && button(t("addWrong"), add, { class: "plain" }),
    ];
  }

  function typed() {
    const label = (/** @type {number} */ number) =>
      number ? t("alsoAccepted", { number }) : t("typedAnswer");
    const add = () => {
      added = label(card.answers.length);
      change(card, { answers: [...card.answers, ""] });
    };
    return [
      card.answers.map((_, index) => answerLine(label(index), index)),
      card.answers.length < MOST_ANSWERS && button(t("addAnswer"), add, { class: "plain" }),
      toggle(t("accentsCount"), card.accentsCount, (accentsCount) =>
        change(card, { accentsCount }),
      ),
    ];
  }

  const performed = () => [h("p.quiet", {}, t("performAdvice")), answerLine(t("masterNote"), 0)];

  return () => ({ CHOICE: choices, TYPED: typed, PERFORMED: performed })[card.kind]();
}
