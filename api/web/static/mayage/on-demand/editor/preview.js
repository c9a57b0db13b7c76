// The open card as a child will get it, drawn by the game's own views.

import { h } from "../../../ui/dom.js";
import { answerView } from "../../answering.js";
import { cardFace, solutionView } from "../../card.js";
import { deckOf, UMBRELLA, WORLDS, worldName } from "../pack-names.js";
import { withAddress } from "../pack-requests.js";
import { asWritten } from "./cards.js";
import { t } from "./words.js";

const NUMBER = /^-?\d[\d\s]*([.,]\d+)?$/;

/** @param {EditedCard} edited @param {Draft<EditedCard>} draft */
export function cardPreview(edited, draft) {
  const typed = { of: "preview", text: "" };
  let isAnswered = false;
  const submit = () => {
    isAnswered = true;
  };
  return () => {
    const { language, onlyMyCards } = draft;
    const world = (onlyMyCards && edited.world !== UMBRELLA ? null : edited.world) || WORLDS[0];
    const card = asDrawn(asWritten(edited), deckOf(world, draft));
    const body =
      card.answerKind === "PERFORMED"
        ? h("p.quiet", {}, t("masterDecides"))
        : answerView(card, language, typed, submit);
    return h(
      "section.as-played",
      { "aria-label": t("preview") },
      h("p.quiet", {}, t("preview")),
      h(
        "div.live",
        {},
        h("div.overlay", {}, cardFace(card, worldName(world, language), language, body)),
      ),
      h("div", { role: "status" }, isAnswered && solutionView(card, language)),
    );
  };
}

/** What the server would send at a table, except that the choices are not shuffled. @param {DraftCard} card @param {string} deck @returns {Card} */
function asDrawn({ question, picture, answers, answerPicture, wrong, perform }, deck) {
  const right = { text: answers[0] ?? "", picture: answerPicture };
  const choices = (wrong.length || answerPicture ? [right, ...wrong] : []).map(drawnChoice);
  const isNumber = answers.length > 0 && answers.every((text) => NUMBER.test(text.trim()));
  const hasPictures = picture || choices.some((choice) => choice.picture);
  const descriptions = choices.flatMap(({ text, picture }) =>
    picture && picture.description !== text ? `${text}: ${picture.description}` : [],
  );
  if (picture) descriptions.unshift(picture.description);
  return {
    draw: 0,
    deck,
    prompt: [question, ...descriptions.map((words) => `(${words})`)].join(" "),
    figure: null,
    pictures: hasPictures ? { question, picture: picture && withAddress(picture), choices } : null,
    answerKind: perform ? "PERFORMED" : choices.length ? "CHOICE" : isNumber ? "NUMBER" : "TEXT",
    choices: choices.map(({ text }) => text),
    solution: drawnChoice(right).text,
  };
}

/** @param {DraftCard["wrong"][number]} choice @returns {PicturedChoice} */
function drawnChoice({ text, picture }) {
  return {
    text: text.trim() || picture?.description || "…",
    caption: text.trim() || (picture ? null : "…"),
    picture: picture && withAddress({ ...picture, description: picture.description || text }),
  };
}
