// The card that lies over the board, while it is played and once it is settled.

import { namesOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { art, button } from "../ui/widgets.js";
import { figureView } from "./figure.js";
import { canSpeak, readsAloud, setReadingAloud, speak } from "./speech.js";
import { t } from "./words.js";
import { pictureOf, spaceName } from "./worlds.js";

const LONG_PROMPT = 70;

/** @param {Game<Journey>} game @param {Card} card @param {View} body */
export function cardView(game, card, body) {
  const lang = game.rules.language ?? "fr";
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
      h("h2", {}, spaceName(game.state, card.deck)),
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
function promptView({ prompt, figure }, lang) {
  const drawing = figure && figureView(figure, lang);
  if (drawing) return drawing;
  // A very long prompt scrolls, so that its answers stay in sight.
  const isLong = prompt.length > LONG_PROMPT;
  return h("p.prompt", { lang, class: isLong && "long", tabindex: isLong && 0 }, prompt);
}

/** The card as seen by those who are not answering it. @param {Game<Journey>} game @param {Card} card */
export function spectatorView(game, card) {
  const isJudges =
    game.rules.gameMaster && (card.answerKind === "PERFORMED" || !game.waitingFor.length);
  return [
    card.choices.length > 0 &&
      h(
        "ul.choices",
        { lang: game.rules.language },
        card.choices.map((text) => h("li.tag", {}, text)),
      ),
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
    card.solution &&
      h(
        "p.callout.solution",
        {},
        h("small", {}, t("solutionIs")),
        h("b", { lang: game.rules.language }, card.solution),
      ),
    button(t("carryOn"), skip, { icon: "play", class: "go big", "data-next": true }),
  );
}
