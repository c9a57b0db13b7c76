// Follows one game: resumes after a break, shows updates at a pace that eyes can follow, and
// sends commands.

import { randomHex } from "../fairness/bytes.js";
import { witness } from "../fairness/witness.js";
import { command, readGame } from "../net/api.js";
import { EVENT, GAME, TABLE, TERMS } from "../net/documents.js";
import { subscribe } from "../net/socket.js";
import { redraw } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { announce, tell } from "../ui/notices.js";
import { kept } from "../ui/storage.js";
import { sleep } from "../ui/time.js";
import { t } from "../words/index.js";
import { narrate } from "./narration.js";
import { boardCompleter, presenterFor } from "./presenters.js";
import { hasEnded } from "./seats.js";

// Enough to hold the answers to the card in play, which a game master needs after a reload.
const RECENT_EVENTS = 30;
const BACKLOG_EVENTS = 10;
const UPDATE_PATIENCE_MILLISECONDS = 5000;
const UPDATES = `subscription ($id: ID!, $code: String, $after: Int, $afterTime: DateTime) {
  gameUpdates(gameId: $id, inviteCode: $code, afterVersion: $after, afterTime: $afterTime) {
    version events ${EVENT} game ${GAME} changedTable ${TABLE}
  }
}`;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Follower {
  /** As it is shown, which may be a moment behind. @type {Game | null} */
  game = null;
  /** @type {GameEvent[]} */
  events = [];
  /** @type {Refusal | null} */
  failure = null;
  /** @type {Presenter<any> | null} */
  presenter = null;

  /** @type {GameUpdate[]} */
  #queue = [];
  #received = 0;
  /** The time of that event. @type {string | undefined} */
  #receivedAt;
  #awaited = 0;
  #isSending = false;
  #isWatchOnly;
  #frame = new AbortController();
  #signal;
  #unanswered;
  #complete;

  /** @param {{id: string, code: string | null}} which @param {AbortSignal} signal @param {boolean} isWatchOnly */
  constructor(which, signal, isWatchOnly) {
    this.which = which;
    this.#signal = signal;
    this.#isWatchOnly = isWatchOnly;
    this.#unanswered = kept(`command.${which.id}`, "sessionStorage");
    this.#complete = boardCompleter(which);
    this.#untilRefused(this.#follow());
  }

  /** While it is, what is shown is about to change, and no move should be made from it. */
  get isBusy() {
    return this.#isSending || this.#queue.length > 0 || this.#received < this.#awaited;
  }

  /** @param {string} name @param {object} [input] */
  async send(name, input = {}, commandId = randomHex()) {
    if (this.#isSending) return false;
    this.#isSending = true;
    this.#unanswered.write([name, input, commandId]);
    try {
      this.#awaited = (await command(name, { gameId: this.which.id, ...input }, commandId)).version;
      this.#checkThatItStands(this.#awaited);
      return true;
    } finally {
      this.#unanswered.write(null);
      this.#isSending = false;
      redraw();
    }
  }

  skip() {
    this.#frame.abort();
  }

  /** @param {Promise<void>} work */
  #untilRefused(work) {
    return work
      .catch((error) => {
        if (!error.refusal) throw error;
        this.failure = error.refusal;
      })
      .finally(redraw);
  }

  /** A move that the database loses before its update is sent would be awaited for ever. @param {number} version */
  async #checkThatItStands(version) {
    await sleep(UPDATE_PATIENCE_MILLISECONDS);
    if (this.#received >= version || this.#signal.aborted) return;
    const found = await readGame(this.which, "{ version }");
    if (found && found.version < version && !this.#signal.aborted) readAgain();
  }

  async #follow() {
    const found = await readGame(this.which, `{ version ... ${TERMS} ... ${TABLE} }`);
    if (!found) {
      this.failure = { code: "NOT_FOUND" };
      return;
    }
    this.presenter = presenterFor(found.kind);
    this.#received = Math.max(0, found.version - RECENT_EVENTS);
    this.#awaited = found.version;
    subscribe(this.#signal, {
      query: UPDATES,
      variables: () => ({ ...this.which, after: this.#received, afterTime: this.#receivedAt }),
      next: ({ game, changedTable, ...update }) => {
        Object.assign(found, changedTable);
        return this.#untilRefused(this.#receive({ ...update, game: { ...found, ...game } }));
      },
      failed: (refusal) => {
        if (refusal.code === "VERSION_CONFLICT") readAgain();
        else this.failure = refusal;
      },
    });
    /** @type {[string, object, string] | null} */
    const interrupted = this.#unanswered.read();
    if (interrupted) this.send(...interrupted);
  }

  /** @param {GameUpdate} update */
  async #receive(update) {
    this.#received = update.version;
    this.#receivedAt = update.events[update.events.length - 1]?.at ?? this.#receivedAt;
    if (this.#queue.push(update) > 1) return;
    while (this.#queue.length && !this.#signal.aborted) {
      await this.#show(this.#queue[0]);
      this.#queue.shift();
      redraw();
    }
  }

  /** @param {GameUpdate} update */
  async #show({ game, events }) {
    await this.#complete(game.state);
    const before = this.game;
    if (!before && !hasEnded(game)) witness({ id: game.id, commitment: game.fairness.commitment });
    if (before) {
      for (const line of narrate(game, events.slice(-BACKLOG_EVENTS))) announce(line);
      if (before.state && events.length <= BACKLOG_EVENTS) await this.#animate(before, events);
    }
    this.events = [...this.events, ...events].slice(-RECENT_EVENTS);
    this.game = game;
  }

  /** @param {Game} before @param {GameEvent[]} events */
  async #animate(before, events) {
    const seen = this.#isWatchOnly ? { ...before, myColors: [] } : before;
    for (const { state, kind, milliseconds } of this.presenter?.frames(seen, events) ?? []) {
      const isBehind = document.hidden || this.#received - before.version > BACKLOG_EVENTS;
      if (kind === "motion" && reducedMotion.matches) continue;
      if (kind !== "lesson" && isBehind) continue;
      this.game = { ...before, state };
      this.#frame = new AbortController();
      redraw();
      await sleep(milliseconds, this.#frame.signal);
    }
  }
}

/** The database has lost the game's last moves, so the screen starts afresh. */
function readAgain() {
  tell(t("movesLost"));
  go(location.href, { replace: true });
}
