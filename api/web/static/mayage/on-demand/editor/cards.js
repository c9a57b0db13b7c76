// A card as the editor holds it, and as the server takes it.

import { WORLDS } from "../pack-names.js";

export const MOST_CARDS = 5000;

/** The next card is likely to be of the same sort as the last. @param {EditedCard} [like] @returns {EditedCard} */
export function blankCard(like) {
  return {
    key: null,
    kind: like?.kind ?? "CHOICE",
    world: like?.world ?? null,
    question: "",
    picture: null,
    answers: [""],
    answerPicture: null,
    wrong: [blankChoice(), blankChoice()],
    skill: like?.skill ?? null,
    level: like?.level ?? null,
    accentsCount: false,
  };
}

export const blankChoice = () => ({ text: "", picture: null });

/** @param {EditedCard} card @returns {EditedCard} */
export const copyOf = (card) => ({ ...JSON.parse(JSON.stringify(card)), key: null });

/** @param {Draft} draft @returns {Draft<EditedCard>} */
export function forEditing(draft) {
  /** @param {DraftCard} card @returns {EditedCard} */
  const edited = ({ perform, ...card }) => ({
    ...card,
    kind: perform ? "PERFORMED" : card.wrong.length ? "CHOICE" : "TYPED",
    answers: card.answers.length ? card.answers : [""],
  });
  // The server shares out cards that have no world, as it does for "only my cards".
  const onlyMyCards = draft.onlyMyCards || draft.cards.every(({ world }) => world === null);
  return { ...draft, onlyMyCards, cards: draft.cards.map(edited) };
}

/** Without its empty lines, and what belongs to its other kinds. @param {EditedCard} edited @returns {DraftCard} */
export function asWritten({ kind, ...card }) {
  const hasChoices = kind === "CHOICE";
  return {
    ...card,
    answers: card.answers.slice(0, hasChoices ? 1 : undefined).filter((text) => text.trim()),
    answerPicture: hasChoices ? card.answerPicture : null,
    wrong: hasChoices ? card.wrong.filter(({ text, picture }) => text.trim() || picture) : [],
    perform: kind === "PERFORMED",
  };
}

/** A card that was added and left empty does not stop a pack from being saved. @param {EditedCard} card */
export function isBlank(card) {
  const { question, picture, answers, answerPicture, wrong } = asWritten(card);
  return !(question.trim() || picture || answers.length || answerPicture || wrong.length);
}

/** The server takes a world on every card or on none. @param {Draft<EditedCard>} draft @param {EditedCard[]} cards @returns {Draft} */
export function forServer(draft, cards) {
  const hasWorlds = !draft.onlyMyCards || cards.some(({ world }) => world);
  const written = (/** @type {EditedCard} */ card) => ({
    ...asWritten(card),
    world: hasWorlds ? card.world || WORLDS[0] : null,
  });
  return { ...draft, cards: cards.map(written) };
}

/** All that a search looks in. @param {EditedCard} card */
export function textOf(card) {
  const { question, picture, answers, answerPicture, wrong, skill } = asWritten(card);
  const pictures = [picture, answerPicture, ...wrong.map((choice) => choice.picture)];
  const texts = [question, skill, ...answers, ...wrong.map(({ text }) => text)];
  return [...texts, ...pictures.map((each) => each?.description)].join(" ");
}
