// Subscribes to one game, resumes after a disconnection, animates its updates in order, and sends
// its commands.

import { randomHex } from "../fairness/bytes.js";
import { saveEvidence } from "../fairness/evidence.js";
import { command, readGame } from "../net/api.js";
import { gameUpdates, TABLE } from "../net/documents.js";
import { subscribe } from "../net/socket.js";
import { redraw } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { announce, showNotice } from "../ui/notices.js";
import { storedValue } from "../ui/storage.js";
import { sleep } from "../ui/time.js";
import { t } from "../words/index.js";
import { descriptorOf, isKnown, SETTINGS } from "./descriptors.js";
import { narrate } from "./narration.js";
import { hasEnded } from "./seats.js";
import { staticStateLoader } from "./static-state.js";

// A presenter may draw from recent events, such as the answers so far, and needs them after a reload.
const RECENT_EVENTS = 30;
const BACKLOG_EVENTS = 10;
const UPDATE_TIMEOUT_MILLISECONDS = 5000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class LiveGame {
  /** The game as shown, which lags behind the server during an animation. @type {Game | null} */
  game = null;
  /** @type {GameEvent[]} */
  events = [];
  /** @type {Refusal | null} */
  failure = null;
  /** @type {Presenter<any> | null} */
  presenter = null;

  /** @type {GameUpdate[]} */
  #queue = [];
  /** The version of the last event received. */
  #received = 0;
  /** The time of that event. @type {string | undefined} */
  #receivedAt;
  #awaited = 0;
  #isSending = false;
  #isWatchOnly;
  #frame = new AbortController();
  #signal;
  #pendingCommand;
  /** @type {ReturnType<typeof staticStateLoader> | undefined} */
  #addStaticState;

  /** @param {GameRef} ref @param {AbortSignal} signal @param {boolean} isWatchOnly */
  constructor(ref, signal, isWatchOnly) {
    this.ref = ref;
    this.#signal = signal;
    this.#isWatchOnly = isWatchOnly;
    this.#pendingCommand = storedValue(`command.${ref.id}`, "sessionStorage");
    this.#catchRefusal(this.#follow());
  }

  /** True while the board shown is about to change, so that no move should be offered. */
  get isBusy() {
    return this.#isSending || this.#queue.length > 0 || this.#received < this.#awaited;
  }

  /** @param {string} name @param {object} [input] */
  async send(name, input = {}, commandId = randomHex()) {
    if (this.#isSending) return false;
    this.#isSending = true;
    this.#pendingCommand.write([name, input, commandId]);
    try {
      this.#awaited = (await command(name, { gameId: this.ref.id, ...input }, commandId)).version;
      this.#detectLostCommit(this.#awaited);
      return true;
    } finally {
      this.#pendingCommand.write(null);
      this.#isSending = false;
      redraw();
    }
  }

  skip() {
    this.#frame.abort();
  }

  /** @param {Promise<void>} work */
  #catchRefusal(work) {
    return work
      .catch((error) => {
        if (!error.refusal) throw error;
        this.failure = error.refusal;
      })
      .finally(redraw);
  }

  /** If a database failover loses an acknowledged move, its update never comes. @param {number} version */
  async #detectLostCommit(version) {
    await sleep(UPDATE_TIMEOUT_MILLISECONDS);
    if (this.#received >= version || this.#signal.aborted) return;
    const found = await readGame(this.ref, "{ version }");
    if (found && found.version < version && !this.#signal.aborted) reloadScreen();
  }

  async #follow() {
    const found = await readGame(this.ref, `{ version ... ${SETTINGS} ... ${TABLE} }`);
    if (!found || !isKnown(found)) {
      this.failure = { code: "NOT_FOUND" };
      return;
    }
    const descriptor = descriptorOf(found);
    this.presenter = descriptor.presenter();
    this.#addStaticState = staticStateLoader(this.ref, descriptor);
    this.#received = Math.max(0, found.version - RECENT_EVENTS);
    this.#awaited = found.version;
    subscribe(this.#signal, {
      query: gameUpdates(descriptor.selections),
      variables: () => ({ ...this.ref, after: this.#received, afterTime: this.#receivedAt }),
      next: ({ game, changedTable, ...update }) => {
        Object.assign(found, changedTable);
        return this.#catchRefusal(this.#receive({ ...update, game: { ...found, ...game } }));
      },
      failed: (refusal) => {
        if (refusal.code === "VERSION_CONFLICT") reloadScreen();
        else this.failure = refusal;
      },
    });
    /** @type {[string, object, string] | null} */
    const interrupted = this.#pendingCommand.read();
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
    await this.#addStaticState?.(game.state);
    const before = this.game;
    if (!before && !hasEnded(game))
      saveEvidence({ id: game.id, commitment: game.fairness.commitment });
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
    for (const { state, kind, milliseconds } of this.presenter?.frames?.(seen, events) ?? []) {
      const isBehind = document.hidden || this.#received - before.version > BACKLOG_EVENTS;
      if (kind === "motion" && reducedMotion.matches) continue;
      if (kind !== "essential" && isBehind) continue;
      this.game = { ...before, state };
      this.#frame = new AbortController();
      redraw();
      await sleep(milliseconds, this.#frame.signal);
    }
  }
}

/** The database has lost the game's last moves, so the screen reads the game again. */
function reloadScreen() {
  showNotice(t("movesLost"));
  go(location.href, { replace: true });
}
