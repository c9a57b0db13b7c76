// A turn of Labyrinth, made to be played without reading: turn the spare, try an arrow, press it
// again, and pick a lit tile.

import { hasEnded, nameOf, pictureOf } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { announce, showNotice } from "../ui/notices.js";
import { Secret } from "../ui/secret.js";
import { art, button } from "../ui/widgets.js";
import { mazeBoard } from "./board.js";
import { bestInsertion, goalOf, inReach, nearest, pushed, sameCell } from "./maze.js";
import { cellName, PICTURES, tokenName } from "./names.js";
import { corridors, treasure } from "./tile.js";
import { t } from "./words.js";

const TARGET_SECONDS = 8;
/** Turning the spare comes last, so it waits for the second turn. @type {FirstStep[]} */
const FIRST_STEPS = [
  { name: "ready", selectors: [".handover .go"] },
  { name: "confirm", selectors: [".arrow.chosen"] },
  { name: "move", selectors: [".stop.hinted", ".stop:not(.stay)", ".stop"] },
  { name: "try", selectors: [".arrow.open"] },
  { name: "turn", selectors: [".spare:enabled"] },
];

/** What the player has tried, and not yet sent. @param {string} moment */
const emptyPreview = (moment) => ({ moment, turns: 0, arrow: /** @type {Arrow | null} */ (null) });

/** @returns {Presenter<Maze>} */
export function labyrinthPresenter() {
  let preview = emptyPreview("");
  /** The seat in turn, once it has asked for a hint. @type {Color | null} */
  let hintedFor = null;
  /** On a shared device, the target of the seat in turn. */
  const secret = new Secret(TARGET_SECONDS);
  /** @type {Scene<Maze>} */
  let latest;

  /** @param {Scene<Maze>} scene */
  function draw(scene) {
    latest = scene;
    const { game, mine } = scene;
    const maze = game.state;
    const moment = `${maze.turn} ${maze.phase} ${maze.spare.number}`;
    if (preview.moment !== moment) preview = emptyPreview(moment);
    if (hintedFor !== maze.turn) hintedFor = null;
    secret.follow(`${maze.turn} ${game.paused}`);

    const isActing = scene.acting.length > 0 && !secret.isAsking;
    const isMyTurn = mine.some((color) => color === maze.turn);
    const push = preview.arrow && { arrow: preview.arrow, quarterTurns: preview.turns % 4 };
    const shown = push ? pushed(maze, push) : maze;
    const seeker = seekerOf(scene, secret.isShown);
    const goal = goalOf(shown, seeker);
    const lit = push ? inReach(shown) : maze.reachable;
    const isMoving = isActing && maze.phase === "MOVE";

    const board = mazeBoard(game, shown, {
      goal,
      lit,
      previewed: preview.arrow,
      hinted: isMoving && hintedFor && goal ? nearest(maze.reachable, goal) : null,
      onArrow: isActing && maze.phase === "INSERT" ? (arrow) => press(scene, arrow) : undefined,
      onCell: isMoving
        ? ({ row, column }) =>
            scene.send("movePawn", { to: { row, column }, expectedVersion: game.version })
        : undefined,
    });
    const askForHint = isTargetSecret(scene) ? () => secret.request(giveHint) : giveHint;
    const hint =
      !game.rated &&
      mine.length > 0 &&
      button(t("hint"), askForHint, { icon: "bulb", class: "tool", disabled: !isActing });
    return {
      board,
      overlay:
        secret.isAsking &&
        maze.turn &&
        h(
          "section.panel",
          {},
          secret.prompt(maze.turn, nameOf(game, maze.turn), {
            mayCancel: true,
            picture: pictureOf(game, maze.turn),
          }),
        ),
      controls: maze.turn && [
        targetView(scene, seeker, goal),
        spareView(maze, isActing && maze.phase === "INSERT"),
        hint,
      ],
      instruction: isMyTurn ? t(stepOf(maze, Boolean(push))) : "",
    };
  }

  /** @param {Scene<Maze>} scene @param {Arrow} arrow */
  function press({ game, send }, arrow) {
    if (arrow === game.state.forbiddenArrow) return showNotice(t("refusal.REVERSAL_FORBIDDEN"));
    const push = { arrow, quarterTurns: preview.turns % 4 };
    if (preview.arrow === arrow)
      return send("insertTile", { ...push, expectedVersion: game.version });
    preview.arrow = arrow;
    describePreview(game.state);
  }

  /** Tells a screen reader what the lit tiles show. @param {Maze} maze */
  function describePreview(maze) {
    if (!preview.arrow) return;
    const after = pushed(maze, { arrow: preview.arrow, quarterTurns: preview.turns % 4 });
    const goal = goalOf(after, seekerOf(latest, secret.isShown));
    const reachable = inReach(after);
    announce(
      reachable.some((cell) => sameCell(cell, goal))
        ? t("wayIsOpen")
        : t("tilesInReach", { count: reachable.length }),
    );
  }

  function giveHint() {
    const maze = latest.game.state;
    hintedFor = maze.turn;
    if (maze.phase === "MOVE")
      return announce(cellName(nearest(maze.reachable, goalOf(maze, maze.turn))));
    const { arrow, quarterTurns } = bestInsertion(maze);
    preview = { ...preview, arrow, turns: quarterTurns };
    describePreview(maze);
  }

  /** @param {Maze} maze @param {boolean} mayTurn */
  function spareView(maze, mayTurn) {
    const onclick = () => {
      preview.turns++;
      describePreview(maze);
    };
    const turning = { transform: `rotate(${preview.turns * 90}deg)` };
    return h(
      "button.button.tool.spare.always-bright",
      { type: "button", disabled: !mayTurn, onclick, "data-next": mayTurn, "data-repeats": true },
      h(
        "svg",
        { viewBox: "-50 -50 100 100", "aria-hidden": "true" },
        h("g.turning", { key: preview.moment, css: turning }, corridors(maze.spare)),
        treasure(maze.spare),
      ),
      mayTurn && art("turn", "corner"),
      t(mayTurn ? "turnSpare" : "spare"),
    );
  }

  /** @param {Scene<Maze>} scene @param {Color | null} seeker @param {Cell | null} goal */
  function targetView(scene, seeker, goal) {
    const { game } = scene;
    const pawn = game.state.pawns.find((each) => each.color === seeker);
    const token = game.state.target ?? pawn?.target;
    const face = token
      ? [art(PICTURES[token.number], "arriving"), h("b", {}, tokenName(game, token))]
      : [
          art(pawn?.remaining === 0 ? "home" : "secret"),
          h("b", {}, t(pawn?.remaining === 0 ? "goHome" : "secret")),
        ];
    if (isTargetSecret(scene)) {
      const onclick = () => (secret.isShown ? secret.hide() : secret.request());
      return h(
        "button.button.tool.target",
        { type: "button", onclick, disabled: game.paused },
        face,
        art(`pawn-${game.state.turn}`, "corner"),
        h("small", {}, t(secret.isShown ? "hideTarget" : "showTarget")),
      );
    }
    return h(
      "div.tool.target",
      { key: token?.number },
      h("small", {}, t("find")),
      face,
      goal && h("span.visually-hidden", {}, cellName(goal)),
    );
  }

  return { draw, frames, holdings, firstSteps: FIRST_STEPS };
}

/** Everybody knows that a pawn with all its tokens is going home. @param {Maze} maze */
const isHomeward = ({ pawns, turn }) =>
  pawns.some((pawn) => pawn.color === turn && pawn.remaining === 0);

/** Whether the seat in turn shares this device with others, who must not see its target. @param {Scene<Maze>} scene */
function isTargetSecret({ game: { state }, mine }) {
  const isMyTurn = mine.some((color) => color === state.turn);
  return state.expert && mine.length > 1 && isMyTurn && !isHomeward(state);
}

/** In the expert game, whose target may be on this screen. @param {Scene<Maze>} scene @param {boolean} isRevealed */
function seekerOf({ game, mine }, isRevealed) {
  if (game.status === "FINISHED") return game.state.turn;
  if (mine.length === 1) return mine[0];
  return isRevealed || isHomeward(game.state) ? game.state.turn : null;
}

/** @param {Maze} maze @param {boolean} isPreviewing */
function stepOf(maze, isPreviewing) {
  if (maze.phase === "MOVE") return maze.reachable.length === 1 ? "step.stay" : "step.move";
  return isPreviewing ? "step.confirm" : "step.insert";
}

/** @param {Game<Maze>} game @param {GameEvent[]} events @returns {Iterable<Frame<Maze>>} */
function* frames(game, events) {
  /** @type {Maze} */
  let state = { ...game.state, reachable: [] };
  for (const event of events) {
    if (event.__typename === "TileInserted") {
      state = { ...pushed(state, event), phase: "MOVE" };
      yield { state, kind: "motion", milliseconds: 450 };
    } else if (event.__typename === "PawnMoved") {
      for (const cell of event.path.slice(1)) {
        state = {
          ...state,
          pawns: state.pawns.map((pawn) => (pawn.color === event.color ? { ...pawn, cell } : pawn)),
        };
        yield { state, kind: "motion", milliseconds: 200 };
      }
    } else if (event.__typename === "TokenWon") {
      yield {
        state: { ...state, won: event.token },
        kind: "motion",
        milliseconds: 900,
        sound: "find",
      };
    }
  }
}

/** @param {Game<Maze>} game @param {Color} color */
function holdings(game, color) {
  const pawn = game.state.pawns.find((each) => each.color === color);
  const { found = [], remaining, stack } = pawn ?? {};
  // Not before the end (L16): a stack of one is its owner's target, on a device that may be shared.
  const opened = hasEnded(game) ? stack : null;
  return [
    h("b.count", {}, found.length),
    found.map((token) => art(PICTURES[token.number], "arriving", tokenName(game, token))),
    opened?.map((token) =>
      art(PICTURES[token.number], "unfound", t("notFound", { token: tokenName(game, token) })),
    ) ?? Array.from({ length: remaining ?? 0 }, () => art("secret", "missing")),
  ];
}
