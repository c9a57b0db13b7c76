// A player's side of a card: large choices, a number pad, or a line to type on.

import { nameOf, pictureOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { Secret } from "../ui/secret.js";
import { art, button, field, form } from "../ui/widgets.js";
import { pictures } from "./illustrations.js";
import { t } from "./words.js";

const LONGEST_ANSWER = 200;
// Too long, or with too long a word, for half the width of a phone.
const LONG_CHOICE = /.{13}|\S{9}/;

export function answering() {
  // Nothing that one seat has typed is left for the next to see.
  let draft = { of: "", text: "" };
  const secret = new Secret();

  /** @param {Scene<Journey>} scene @param {Card} card @param {Color} color */
  return ({ game, mine, acting, send }, card, color) => {
    const of = `${card.draw} ${color}`;
    if (draft.of !== of) draft = { of, text: "" };
    secret.follow(of);
    const name = nameOf(game, color);
    const picture = pictureOf(game, color);
    const isShared = mine.length > 1;
    if (isShared && game.state.phase === "ACTIVITY" && !secret.isShown)
      return secret.prompt(color, name, { picture });

    const submit = (/** @type {string} */ answer) =>
      acting.includes(color) &&
      answer.trim() &&
      send("answerCard", { draw: card.draw, color, answer });
    const who = isShared && h("p.who", {}, art(`pawn-${color}`), picture, name);
    return answerView(card, game.rules.language, draft, submit, who);
  };
}

/**
 * @param {Card} card @param {string | undefined} lang
 * @param {{of: string, text: string}} draft What is typed so far, and for which card and seat.
 * @param {(answer: string) => unknown} submit @param {View} [who]
 */
export function answerView(card, lang, draft, submit, who) {
  if (card.answerKind === "CHOICE") {
    const props = { class: "big", lang, "data-next": true };
    return (
      pictures(card)?.choiceButtons(card, lang, submit, draft.of, who) ||
      h(
        "div.answer",
        { key: draft.of },
        who,
        h(
          "div.choices",
          { class: card.choices.some((text) => LONG_CHOICE.test(text)) && "long" },
          card.choices.map((text) => button(text, () => submit(text), props)),
        ),
      )
    );
  }
  const isNumber = card.answerKind === "NUMBER";
  const line = field(t("yourAnswer"), {
    value: draft.text,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      draft.text = target.value;
    },
    maxlength: LONGEST_ANSWER,
    inputmode: isNumber ? "none" : "text",
    // The keyboard must not do the spelling.
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    "data-next": true,
  });
  return h(
    "div.answer",
    { key: draft.of, class: isNumber && "number" },
    who,
    form(() => submit(draft.text), t("sendAnswer"), line, isNumber && numberPad(draft)),
  );
}

/** @param {{text: string}} draft */
function numberPad(draft) {
  const repeats = { "data-repeats": true };
  const add = (/** @type {string} */ sign) => {
    draft.text = (draft.text + sign).slice(0, LONGEST_ANSWER);
  };
  const key = (/** @type {string} */ sign) => button(sign, () => add(sign), repeats);
  const erase = () => {
    draft.text = draft.text.slice(0, -1);
  };
  return h(
    "div.pad",
    {},
    button("", erase, { icon: "erase", class: "erase", "aria-label": t("erase"), ...repeats }),
    [..."12345", "-", ..."67890", t("decimalSign")].map(key),
  );
}
