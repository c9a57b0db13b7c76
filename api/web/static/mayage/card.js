// The card that lies over the board, while it is played and once it is settled.

import { namesOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { art, button } from "../ui/widgets.js";
import { figures, pictures } from "./illustrations.js";
import { canSpeak, readsAloud, setReadingAloud, speak } from "./speech.js";
import { t } from "./words.js";
import { pictureOf, spaceName } from "./worlds.js";

const LONG_PROMPT = 70;

/** @param {Game<Journey>} game @param {Card} card @param {View} body */
export function cardView(game, card, body) {
  return cardFace(card, spaceName(game.state, card.deck), game.rules.language ?? "fr", body);
}

/** @param {Card} card @param {string} title @param {string} lang @param {View} body */
export function cardFace(card, title, lang, body) {
  // The prompt and the choices put the pictures into words.
  const read = () => readsAloud() && speak([card.prompt, ...card.choices], lang);
  function toggleVoice() {
    setReadingAloud(!readsAloud());
    read();
  }
  return h(
    "section.card",
    { key: card.draw, class: `world-${card.deck}`, created: read },
    h(
      "header",
      {},
      art(pictureOf(card.deck)),
      h("h2", {}, title),
      canSpeak() &&
        button("", toggleVoice, {
          icon: "speaker",
          "aria-label": t("readAloud"),
          "aria-pressed": String(readsAloud()),
        }),
    ),
    promptView(card, lang),
    body,
  );
}

/** @param {Card} card @param {string} lang */
function promptView(card, lang) {
  return (
    pictures(card)?.question(card, lang) ||
    (card.figure && figures(card)?.illustrated(card.figure, lang)) ||
    promptText(card.prompt, lang)
  );
}

/** @param {string} prompt @param {string} lang */
export function promptText(prompt, lang) {
  // A very long prompt scrolls, so that its answers stay in sight.
  const isLong = prompt.length > LONG_PROMPT;
  return h("p.prompt", { lang, class: isLong && "long", tabindex: isLong && 0 }, prompt);
}

/** In a lesson, the teacher judges only the cards to perform. @param {Game} game @param {Card} card */
export const isForGameMaster = ({ rules }, card) =>
  Boolean(rules.gameMaster) && (card.answerKind === "PERFORMED" || !rules.serverJudgesQuestions);

/** The card as seen by those who are not answering it. @param {Game<Journey>} game @param {Card} card */
export function spectatorView(game, card) {
  const isJudges =
    isForGameMaster(game, card) && (card.answerKind === "PERFORMED" || !game.waitingFor.length);
  return [
    pictures(card)?.choiceList(card, game.rules.language) ||
      (card.choices.length > 0 &&
        h(
          "ul.choices",
          { lang: game.rules.language },
          card.choices.map((text) => h("li.tag", {}, text)),
        )),
    game.status === "PLAYING" &&
      h(
        "p.quiet",
        {},
        isJudges
          ? t("masterDecides")
          : t("waitingForAnswers", { names: namesOf(game, game.waitingFor) }),
      ),
  ];
}

/** @param {Scene<Journey>} scene @param {Outcome} outcome */
export function outcomeView({ game, mine, skip }, { card, tried, winners, late }) {
  // When somebody has won, a miss is told only on its own device.
  const missed = tried.filter(
    (color) => !winners.includes(color) && (mine.includes(color) || !winners.length),
  );
  /** @param {"wellDone" | "goodTry" | "tooLate"} key @param {Color[]} colors */
  const verdict = (key, colors) =>
    colors.length > 0 && h("h3", {}, t(key, { names: namesOf(game, colors) }));
  return h(
    "div.outcome",
    {},
    h(
      "div.winners",
      {},
      winners.length
        ? [
            art("confetti", "huge"),
            art(pictureOf(card.deck), "huge arriving"),
            art("confetti", "huge"),
          ]
        : art("owl", "huge"),
    ),
    h(
      "div.verdicts",
      {},
      verdict("wellDone", winners),
      verdict(
        "goodTry",
        missed.filter((color) => !late.includes(color)),
      ),
      verdict(
        "tooLate",
        missed.filter((color) => late.includes(color)),
      ),
    ),
    solutionView(card, game.rules.language),
    button(t("carryOn"), skip, { icon: "play", class: "go big", "data-next": true }),
  );
}

/** @param {Card} card @param {string} [lang] */
export function solutionView(card, lang) {
  return (
    card.solution &&
    h(
      "p.callout.solution",
      {},
      h("small", {}, t("solutionIs")),
      pictures(card)?.solution(card, lang) || h("b", { lang }, card.solution),
    )
  );
}
