// In Labyrinth's replay: the turns on which the target was in reach, and the move that reaches it.

import { query } from "../../net/api.js";
import { nameOf } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { art } from "../../ui/widgets.js";
import { mazeBoard } from "../board.js";
import { pushed } from "../maze.js";
import { arrowName, cellName, tokenName } from "../names.js";
import { t } from "./words.js";

const REVIEW = `query ($id: ID!, $code: String) { labyrinthReview(gameId: $id, inviteCode: $code) {
  turn version color target { number name } arrow quarterTurns path { row column }
} }`;

/**
 * @param {GameRef} ref
 * @param {number[]} steps The version at each step of the replay.
 * @param {(step: number) => unknown} pauseAt
 * @returns {Promise<(game: Game<any>, step: number) => Review>}
 */
export async function review(ref, steps, pauseAt) {
  /** @type {MissedChance[]} */
  const found = (await query(REVIEW, ref)).labyrinthReview ?? [];
  const chances = found.map((chance) => ({
    ...chance,
    step: steps.filter((version) => version <= chance.version).length - 1,
  }));
  /** @type {MissedChance | null} */
  let chosen = null;
  let drawnStep = 0;

  return (game, step) => {
    const here = chances.find((chance) => chance.step === step);
    if (step !== drawnStep && chosen !== here) chosen = null;
    drawnStep = step;
    const shown = here === chosen ? here : undefined;

    const marks = chances.map((chance) =>
      h("circle", {
        class: chance.color,
        cx: `${(100 * chance.step) / (steps.length - 1)}%`,
        cy: 5,
        r: 4,
      }),
    );
    const buttons = chances.map((chance) => {
      const onclick = () => {
        chosen = chance === shown ? null : chance;
        return pauseAt(chance.step);
      };
      return h(
        "button.button",
        {
          type: "button",
          onclick,
          "aria-label": t("chance", { turn: chance.turn, name: nameOf(game, chance.color) }),
          "aria-pressed": String(chance === shown),
          "aria-current": chance === here && "step",
        },
        art(`pawn-${chance.color}`),
        chance.turn,
      );
    });
    return {
      marks: h("svg.marks", { "aria-hidden": "true" }, marks),
      list: h(
        "div.chances",
        {},
        h("h2", {}, chances.length ? t("chances", { count: chances.length }) : t("noChances")),
        h("div", {}, buttons),
      ),
      warning: here && t("chanceAhead", { name: nameOf(game, here.color) }),
      move: shown && { board: boardAfter(game, shown), story: inWords(game, shown) },
    };
  };
}

/** @param {Game<Maze>} game @param {MissedChance} chance */
function boardAfter(game, chance) {
  const { path, arrow } = chance;
  const point = (/** @type {Cell} */ { row, column }) => `${column * 100} ${row * 100}`;
  return mazeBoard(game, pushed(game.state, chance), {
    goal: path[path.length - 1],
    lit: path,
    advised: arrow,
    trail: h("path.trail", { d: `M${path.map(point).join("L")}` }),
  });
}

/** @param {Game<Maze>} game @param {MissedChance} chance */
function inWords(game, { color, target, arrow, quarterTurns, path }) {
  return t(quarterTurns ? "betterMove" : "betterPush", {
    name: nameOf(game, color),
    target: target ? tokenName(game, target) : t("home"),
    turns: quarterTurns,
    lane: arrowName(arrow),
    place: cellName(path[path.length - 1]),
  });
}
