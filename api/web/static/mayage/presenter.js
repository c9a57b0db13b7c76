// A turn of Mayage: roll, pick a lit space, and play the card that may come up.

import { nameOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { art, button } from "../ui/widgets.js";
import { answering } from "./answering.js";
import { journeyBoard } from "./board.js";
import { cardView, isForGameMaster, outcomeView, spectatorView } from "./card.js";
import { die } from "./die.js";
import { judging } from "./judging.js";
import { t } from "./words.js";
import { OBJECTS } from "./worlds.js";

const UMBRELLA_STEPS = 2;
const TUMBLE = [3, 6, 2, 5, 1, 4];
/** The whole answer form is pointed at: one choice would look like the right one. @type {FirstStep[]} */
const FIRST_STEPS = [
  { name: "roll", selectors: [".roll:enabled"] },
  { name: "walk", selectors: [".destination[role=button]"] },
  { name: "ready", selectors: [".handover .go"] },
  { name: "answer", selectors: [".answer"] },
  { name: "carry on", selectors: [".outcome .go"] },
];

/** @returns {Presenter<Journey>} */
export function mayagePresenter() {
  const answerForm = answering();
  const verdictForm = judging();
  let useUmbrella = false;
  let lastFace = 5;

  /** @param {Scene<Journey>} scene */
  function draw(scene) {
    const { game, mine, acting, send } = scene;
    const journey = game.state;
    const isMyTurn = mine.some((color) => color === journey.turn);
    if (journey.phase !== "WALK" || !isMyTurn) useUmbrella = false;
    lastFace = journey.die ?? lastFace;

    const walks = journey.walks.filter((walk) => walk.useUmbrella === useUmbrella);
    const walk = (/** @type {Walk} */ { destination }) =>
      send("walk", { destination, useUmbrella, expectedVersion: game.version });
    const isPrompted =
      (isMyTurn || (journey.phase === "ACTIVITY" && mine.length > 0)) &&
      !journey.outcome &&
      !journey.departing;
    return {
      board: journeyBoard(journey, walks, acting.length ? walk : undefined),
      overlay: overlay(scene),
      controls: controls(scene),
      instruction: [
        isPrompted && journey.phase !== "OVER" && t(`step.${journey.phase}`),
        journey.lastRound && t("lastRound"),
      ]
        .filter(Boolean)
        .join(" "),
    };
  }

  /** @param {Scene<Journey>} scene */
  function controls({ game, mine, acting, send }) {
    const journey = game.state;
    const mayRoll = acting.length > 0 && journey.phase === "ROLL";
    const maySpend = acting.length > 0 && journey.walks.some((walk) => walk.useUmbrella);
    const onclick = () => send("rollDie", { expectedVersion: game.version });
    const steps =
      journey.die &&
      !journey.rolling &&
      t("steps", { count: journey.die + (useUmbrella ? UMBRELLA_STEPS : 0) });
    return [
      h(
        "button.button.tool.roll.always-bright",
        {
          type: "button",
          class: mayRoll && "sunny",
          disabled: !mayRoll,
          onclick,
          "data-next": mayRoll,
        },
        die(lastFace, journey.rolling ? "rolling" : mayRoll ? "rocking" : ""),
        steps || t(mayRoll ? "roll" : "die"),
      ),
      mine.length > 0 &&
        button(
          t("spendUmbrella"),
          () => {
            useUmbrella = !useUmbrella;
          },
          {
            icon: "umbrella",
            class: "tool",
            disabled: !maySpend,
            "aria-pressed": String(useUmbrella),
          },
        ),
    ];
  }

  /** @param {Scene<Journey>} scene */
  function overlay(scene) {
    const { game, mine } = scene;
    const { card, outcome, departing } = game.state;
    if (departing) {
      return h(
        "section.card.departure",
        {},
        art("balloon", "huge rising"),
        h("h2", { lang: "fr" }, "Je pars voyager\u00a0!"),
        h("p", {}, t("departure", { name: nameOf(game, departing) })),
        button(t("carryOn"), scene.skip, { icon: "play", class: "go", "data-next": true }),
      );
    }
    if (outcome) return cardView(game, outcome.card, outcomeView(scene, outcome));
    if (!card || game.paused) return null;
    if (scene.isGameMaster && isForGameMaster(game, card))
      return cardView(game, card, verdictForm(scene, card));
    const color =
      card.answerKind !== "PERFORMED" && mine.find((each) => game.waitingFor.includes(each));
    return cardView(game, card, color ? answerForm(scene, card, color) : spectatorView(game, card));
  }

  return { draw, frames, holdings, firstSteps: FIRST_STEPS };
}

/** @param {Game<Journey>} game @param {GameEvent[]} events @returns {Iterable<Frame<Journey>>} */
function* frames(game, events) {
  /** @type {Journey} */
  let state = { ...game.state, walks: [], card: null };
  const late = events.flatMap((event) => (event.__typename === "TurnTimedOut" ? event.color : []));
  for (const event of events) {
    if (event.__typename === "DieRolled") {
      for (const face of TUMBLE) {
        const sound = face === TUMBLE[0] ? "die" : undefined;
        yield {
          state: { ...state, die: face, rolling: true },
          kind: "motion",
          milliseconds: 100,
          sound,
        };
      }
      state = { ...state, die: event.die };
    } else if (event.__typename === "ExplorerWalked") {
      for (const space of event.steps) {
        state = {
          ...state,
          explorers: state.explorers.map((each) =>
            each.color === event.color ? { ...each, space } : each,
          ),
        };
        yield { state, kind: "motion", milliseconds: 220 };
      }
    } else if (event.__typename === "ChallengeResolved") {
      if (event.success) state = withObject(state, event.color, event.card.deck);
      yield settled(game, state, {
        card: event.card,
        tried: [event.color],
        winners: event.success ? [event.color] : [],
        late,
      });
    } else if (event.__typename === "ActivityResolved") {
      yield settled(game, state, {
        card: event.card,
        tried: game.seats.filter((seat) => !seat.resigned).map((seat) => seat.color),
        winners: event.winners,
        late,
      });
    } else if (event.__typename === "DepartureAnnounced") {
      yield {
        state: { ...state, departing: event.color },
        kind: "essential",
        milliseconds: 4000,
        isOutdatedBy: hasCardForPeople,
      };
    }
  }
}

/** @param {Journey} state @param {Color} color @param {string} key The world's. @returns {Journey} */
function withObject(state, color, key) {
  const explorers = state.explorers.map((each) =>
    each.color === color ? { ...each, suitcase: [...each.suitcase, { key }] } : each,
  );
  return { ...state, explorers };
}

/** A bot's card can wait until a child has read the last one's solution. @param {Game<Journey>} game */
function hasCardForPeople(game) {
  const { state, seats, waitingFor } = game;
  const people = seats.filter((seat) => !seat.botLevel && waitingFor.includes(seat.color));
  return state.card !== null && (people.length > 0 || isForGameMaster(game, state.card));
}

/** Somebody who has missed gets time to read the solution. @param {Game} game @param {Journey} state @param {Outcome} outcome @returns {Frame<Journey>} */
function settled(game, state, outcome) {
  const mine = outcome.tried.filter((color) => game.myColors.includes(color));
  const hasMissed = mine.some((color) => !outcome.winners.includes(color));
  const isWon = outcome.winners.some((color) => mine.length === 0 || mine.includes(color));
  const reading = game.turnSeconds ? 6000 : 20_000;
  return {
    state: { ...state, outcome },
    kind: mine.length ? "essential" : "optional",
    milliseconds: hasMissed ? reading : 3000,
    sound: isWon ? "right" : "wrong",
    isOutdatedBy: hasCardForPeople,
  };
}

/** @param {Game<Journey>} game @param {Color} color */
function holdings({ state }, color) {
  const explorer = state.explorers.find((each) => each.color === color);
  if (!explorer) return null;
  const slots = Object.entries(OBJECTS).map(([key, picture]) => {
    const isWon = explorer.suitcase.some((world) => world.key === key);
    const name = state.spaces.find((space) => space.key === key)?.world?.object;
    return isWon ? art(picture, "arriving", name) : art(picture, "missing");
  });
  return [
    h(
      "span.suitcase",
      {},
      slots,
      explorer.hasFinalObject && art("balloon", "arriving", t("finalObject")),
    ),
    h("span.umbrellas", {}, art("umbrella", "", t("umbrellas")), h("b", {}, explorer.umbrellas)),
  ];
}
