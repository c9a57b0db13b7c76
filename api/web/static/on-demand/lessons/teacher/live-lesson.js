// Follows a lesson for its teacher, with all its boards in one subscription.

import { gameFields } from "../../../net/documents.js";
import { serverNow } from "../../../net/session.js";
import { subscribe } from "../../../net/socket.js";
import { descriptorOf } from "../../../table/descriptors.js";
import { staticStateLoader } from "../../../table/static-state.js";
import { redraw } from "../../../ui/dom.js";
import { PUPIL, send } from "../requests.js";

const STUCK_MILLISECONDS = 60_000;
const ANSWERS = "lastAnswers { id prompt solution given outcome canBeOverruled isOverruled }";

/** @param {Selections} selections @param {boolean} withAnswers */
const updates = (selections, withAnswers) => `subscription ($id: ID!) {
  lessonUpdates(lessonId: $id) {
    id classId className status inviteCode locked endsAt secondsLeft choices { tableSize }
    attendance { status device online pupil ${PUPIL} ${withAnswers ? ANSWERS : ""} }
    devices { number online pupils ${PUPIL} }
    groups { devices withBot pupils { id } }
    tables { number gameId waitingSince seats { color isBot awaited pupil ${PUPIL} } }
    changedTables { gameId game ${gameFields(selections)} }
    cardsToPerform { table gameId }
  }
}`;

/**
 * @typedef {object} Board
 * @property {Presenter<any>} presenter
 * @property {ReturnType<typeof staticStateLoader>} addStaticState
 * @property {Game} [game] Only the fields that move.
 */

export class LiveLesson {
  /** @type {TaughtLesson | null} */
  lesson = null;
  /** @type {Refusal | null} */
  failure = null;
  /** By game id. @type {Map<string, Board>} */
  #boards = new Map();
  #choices;

  /** @param {string} id @param {LessonChoices} choices @param {AbortSignal} signal @param {{withAnswers: boolean}} wanted */
  constructor(id, choices, signal, { withAnswers }) {
    this.id = id;
    this.#choices = choices;
    this.descriptor = descriptorOf(choices);
    subscribe(signal, {
      query: updates(this.descriptor.selections, withAnswers),
      variables: () => ({ id }),
      next: (update) => this.#receive(update),
      failed: (refusal) => {
        this.failure = refusal;
        this.lesson = null;
      },
    });
  }

  /** @param {string} name @param {Parameters<typeof send>[1]} [variables] */
  send(name, variables = {}) {
    return send(name, { lessonId: this.id, ...variables });
  }

  /** A table's game, as its presenter takes it, or null until it has been read. @param {LessonTable} table */
  boardOf({ gameId, seats }) {
    const board = this.#boards.get(gameId);
    if (!board?.game) return null;
    const { kind, rules, turnSeconds } = this.#choices;
    const settings = { id: gameId, lessonId: this.id, kind, rules, turnSeconds };
    /** @type {Game} */
    const game = { ...board.game, ...settings, myColors: [], seats: seats.map(asSeat) };
    return { game, presenter: board.presenter };
  }

  /** The table that is waiting for this pupil, if any. @param {string} pupilId */
  tableAwaiting(pupilId) {
    return this.lesson?.tables.find(({ seats }) =>
      seats.some((seat) => seat.awaited && !seat.isBot && seat.pupil?.id === pupilId),
    );
  }

  /** For how many whole minutes a table has been waiting for this pupil. @param {string} pupilId */
  minutesStuck(pupilId) {
    const table = this.tableAwaiting(pupilId);
    const waitsForTeacher = this.lesson?.cardsToPerform.some((c) => c.gameId === table?.gameId);
    if (!table?.waitingSince || waitsForTeacher) return 0;
    const waited = serverNow() - Date.parse(table.waitingSince);
    return Math.max(0, Math.floor(waited / STUCK_MILLISECONDS));
  }

  /** @param {TaughtLesson & {changedTables: {gameId: string, game: Game}[]}} update */
  #receive({ changedTables, ...lesson }) {
    this.lesson = lesson;
    for (const id of this.#boards.keys())
      if (!lesson.tables.some(({ gameId }) => gameId === id)) this.#boards.delete(id);
    for (const { gameId, game } of changedTables) this.#update(gameId, game);
  }

  /** @param {string} id @param {Game} game */
  async #update(id, game) {
    const board = this.#boards.get(id) ?? {
      presenter: this.descriptor.presenter(),
      addStaticState: staticStateLoader({ id, code: null }, this.descriptor),
    };
    this.#boards.set(id, board);
    try {
      await board.addStaticState(game.state);
      if (game.state) board.game = game;
    } catch {
      this.#boards.delete(id); // the table is shown without its board, until its next move
    }
    redraw();
  }
}

/** @param {LessonSeat} seat @returns {Seat} */
function asSeat({ color, pupil, isBot }) {
  const player = { id: color, name: "" };
  return {
    color,
    pupil,
    nickname: null,
    player,
    botLevel: isBot ? "EASY" : null,
    resigned: false,
    rank: null,
  };
}
