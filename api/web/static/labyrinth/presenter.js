// A turn of Labyrinth, made to be played without reading: turn the spare, try an arrow, press it
// again, and pick a lit tile.

import { h } from "../ui/dom.js";
import { announce, showNotice } from "../ui/notices.js";
import { art, button } from "../ui/widgets.js";
import { mazeBoard } from "./board.js";
import { bestInsertion, goalOf, inReach, nearest, pushed, sameCell } from "./maze.js";
import { cellName, PICTURES, tokenName } from "./names.js";
import { corridors, treasure } from "./tile.js";
import { t } from "./words.js";

/** What the player has tried, and not yet sent. @param {string} moment */
const emptyPreview = (moment) => ({ moment, turns: 0, arrow: /** @type {Arrow | null} */ (null) });

/** @returns {Presenter<Maze>} */
export function labyrinthPresenter() {
  let preview = emptyPreview("");
  let asked = { turn: /** @type {Color | null} */ (null), target: false, hint: false };

  /** @param {Scene<Maze>} scene */
  function draw(scene) {
    const { game, mine } = scene;
    const maze = game.state;
    const moment = `${maze.turn} ${maze.phase} ${maze.spare.number}`;
    if (preview.moment !== moment) preview = emptyPreview(moment);
    if (asked.turn !== maze.turn) asked = { turn: maze.turn, target: false, hint: false };

    const isActing = scene.acting.length > 0;
    const isMyTurn = mine.some((color) => color === maze.turn);
    const push = preview.arrow && { arrow: preview.arrow, quarterTurns: preview.turns % 4 };
    const shown = push ? pushed(maze, push) : maze;
    const seeker = seekerOf(scene, asked.target);
    const goal = maze.expert && !seeker ? null : goalOf(shown, seeker);
    const lit = push ? inReach(shown) : maze.reachable;
    const isMoving = isActing && maze.phase === "MOVE";

    const board = mazeBoard(game, shown, {
      goal,
      lit,
      previewed: preview.arrow,
      hinted: isMoving && asked.hint ? nearest(maze.reachable, goal) : null,
      onArrow: isActing && maze.phase === "INSERT" ? (arrow) => press(scene, arrow) : undefined,
      onCell: isMoving
        ? ({ row, column }) =>
            scene.send("movePawn", { to: { row, column }, expectedVersion: game.version })
        : undefined,
    });
    const hint =
      !game.rated &&
      mine.length > 0 &&
      button(t("hint"), () => giveHint(maze), { icon: "bulb", class: "tool", disabled: !isActing });
    const step = maze.phase === "MOVE" ? "step.move" : push ? "step.confirm" : "step.insert";
    return {
      board,
      controls: [
        targetView(scene, seeker, goal, isMyTurn),
        spareView(maze, isActing && maze.phase === "INSERT"),
        hint,
      ],
      instruction: isMyTurn ? t(step) : "",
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
    const goal = maze.expert && !asked.target ? null : goalOf(after, maze.turn);
    const reachable = inReach(after);
    announce(
      reachable.some((cell) => sameCell(cell, goal))
        ? t("wayIsOpen")
        : t("tilesInReach", { count: reachable.length }),
    );
  }

  /** @param {Maze} maze */
  function giveHint(maze) {
    asked = { ...asked, hint: true, target: true };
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

  /** @param {Scene<Maze>} scene @param {Color | null} seeker @param {Cell | null} goal @param {boolean} isMyTurn */
  function targetView({ game, mine }, seeker, goal, isMyTurn) {
    const pawn = game.state.pawns.find((each) => each.color === seeker);
    const token = game.state.target ?? pawn?.target;
    const face = token
      ? [art(PICTURES[token.number], "arriving"), h("b", {}, tokenName(game, token))]
      : [
          art(pawn?.remaining === 0 ? "home" : "secret"),
          h("b", {}, t(pawn?.remaining === 0 ? "goHome" : "secret")),
        ];
    if (game.state.expert && mine.length > 1 && isMyTurn) {
      const onclick = () => {
        asked.target = !asked.target;
      };
      return h(
        "button.button.tool.target",
        { type: "button", onclick },
        face,
        h("small", {}, t(asked.target ? "hideTarget" : "showTarget")),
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

  return { draw, frames, holdings };
}

/** In the expert game, whose target may be on this screen. @param {Scene<Maze>} scene @param {boolean} hasAsked */
function seekerOf({ game, mine }, hasAsked) {
  if (game.status === "FINISHED") return game.state.turn;
  if (mine.length === 1) return mine[0];
  return hasAsked ? game.state.turn : null;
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
      yield { state: { ...state, won: event.token }, kind: "motion", milliseconds: 900 };
    }
  }
}

/** @param {Game<Maze>} game @param {Color} color */
function holdings(game, color) {
  const { found = [], remaining } = game.state.pawns.find((pawn) => pawn.color === color) ?? {};
  return [
    h("b.count", {}, found.length),
    found.map((token) => art(PICTURES[token.number], "arriving", tokenName(game, token))),
    Array.from({ length: remaining ?? 0 }, () => art("secret", "missing")),
  ];
}
