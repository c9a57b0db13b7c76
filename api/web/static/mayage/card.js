// The card that lies over the board, while it is played and once it is settled.

import { namesOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { art, button } from "../ui/widgets.js";
import { canSpeak, readsAloud, setReadingAloud, speak } from "./speech.js";
import { t } from "./words.js";
import { pictureOf, spaceName } from "./worlds.js";

/** @param {Game<Journey>} game @param {Card} card @param {View} body */
export function cardView(game, card, body) {
  const lang = game.rules.language ?? "fr";
  const read = () => readsAloud() && speak([card.prompt, ...card.choices], lang);
  function toggleVoice() {
    setReadingAloud(!readsAloud());
    read();
  }
  /** On a phone, the card may lie below the fold. @param {HTMLElement} element */
  function created(element) {
    if (game.status === "PLAYING") element.scrollIntoView({ block: "nearest" });
    read();
  }
  return h(
    "section.card",
    { key: card.draw, class: `world-${card.deck}`, created },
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
    h("p.prompt", { lang }, card.prompt),
    body,
  );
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
export function outcomeView({ game, mine, skip }, { card, tried, winners }) {
  const hasMissed = tried.some((color) => mine.includes(color) && !winners.includes(color));
  return h(
    "div.outcome",
    {},
    winners.length > 0 &&
      h(
        "div.winners",
        {},
        art("confetti", "huge"),
        art(pictureOf(card.deck), "huge arriving"),
        art("confetti", "huge"),
      ),
    winners.length > 0 && h("h3", {}, t("wellDone", { names: namesOf(game, winners) })),
    (hasMissed || !winners.length) && [
      !winners.length && art("owl", "huge"),
      h("h3", {}, t("nearly")),
    ],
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
