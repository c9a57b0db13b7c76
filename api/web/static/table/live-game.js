// Subscribes to one game, resumes after a disconnection, animates its updates in order, and sends
// its commands.

import { saveEvidence } from "../fairness/evidence.js";
import { readGame } from "../net/api.js";
import { gameUpdates, TABLE } from "../net/documents.js";
import { Refused } from "../net/http.js";
import { serverNow, sessionEvents } from "../net/session.js";
import { subscribe } from "../net/socket.js";
import { redraw } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { announce, NOTICE_MILLISECONDS, showNotice } from "../ui/notices.js";
import { play } from "../ui/sound.js";
import { sleep } from "../ui/time.js";
import { t } from "../words/index.js";
import { CommandQueue } from "./command-queue.js";
import { descriptorOf, isKnown, SETTINGS } from "./descriptors.js";
import { narrate } from "./narration.js";
import { hasEnded } from "./seats.js";
import { staticStateLoader } from "./static-state.js";
import { timeoutNews } from "./timeouts.js";

// A presenter may draw from recent events, such as the answers so far, and needs them after a reload.
const RECENT_EVENTS = 30;
const BACKLOG_EVENTS = 10;
const UPDATE_TIMEOUT_MILLISECONDS = 5000;
const CHECK_MILLISECONDS = 200;
const SHORTEST_READING_MILLISECONDS = 2000;
/** How a move is refused once the clock has played in its place. */
const OVERTAKEN = [
  "VERSION_CONFLICT",
  "CARD_SETTLED",
  "ALREADY_ANSWERED",
  "NOT_YOUR_TURN",
  "WRONG_PHASE",
];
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
  /** What has been said about the clock since this page last sent a command. */
  #clockNews = { lostMove: "", timeout: "" };
  #isWatchOnly;
  #frame = new AbortController();
  #signal;
  #commands;
  /** @type {ReturnType<typeof staticStateLoader> | undefined} */
  #addStaticState;

  /** @param {GameRef} ref @param {AbortSignal} signal @param {boolean} isWatchOnly */
  constructor(ref, signal, isWatchOnly) {
    this.ref = ref;
    this.#signal = signal;
    this.#isWatchOnly = isWatchOnly;
    this.#commands = new CommandQueue(ref.id);
    this.#catchRefusal(this.#follow());
  }

  /** True while the board shown is about to change, so that no move should be offered. */
  get isBusy() {
    return this.#commands.length > 0 || this.#queue.length > 0 || this.#received < this.#awaited;
  }

  /** True while a command, such as giving up, waits for an earlier one to get through. */
  get hasWaitingCommand() {
    return this.#commands.length > 1;
  }

  /** @param {string} name @param {object} [input] @param {string} [commandId] */
  async send(name, input = {}, commandId) {
    if (this.#commands.has(name, input)) return false;
    const deadline = this.game?.deadline;
    this.#clockNews = { lostMove: "", timeout: "" };
    try {
      this.#awaited = await this.#commands.send(name, input, commandId);
      this.#detectLostCommit(this.#awaited);
      return true;
    } catch (error) {
      const isOvertaken = error instanceof Refused && OVERTAKEN.includes(error.refusal.code);
      const isLate = this.#clockNews.timeout || (deadline && Date.parse(deadline) <= serverNow());
      if (!isOvertaken || !isLate) throw error;
      this.#tellOfClock({ lostMove: t("timeout.lostMove") });
      return false;
    } finally {
      redraw();
    }
  }

  skip() {
    this.#frame.abort();
  }

  /** A timeout and the refusal of a late move come in either order, and share one notice. @param {{lostMove?: string, timeout?: string}} news */
  #tellOfClock(news) {
    const said = Object.assign(this.#clockNews, news);
    showNotice(`${said.timeout} ${said.lostMove}`.trim());
    // The next timeout may come at once, as the page catches up, and must not hide the lost move.
    if (news.lostMove) setTimeout(() => (said.lostMove = ""), NOTICE_MILLISECONDS);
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
      this.failure = { code: "NOT_FOUND", reason: "NO_SUCH_GAME" };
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
    const readSeatsAgain = () => this.#catchRefusal(this.#readTable(found));
    sessionEvents.addEventListener("change", readSeatsAgain, { signal: this.#signal });
    for (const interrupted of this.#commands.interrupted()) this.send(...interrupted);
  }

  /** Another player has other seats, and no event says so. @param {Game} known */
  async #readTable(known) {
    const { version = -1, ...table } = (await readGame(this.ref, `{ version ... ${TABLE} }`)) ?? {};
    if (version < this.#received) return;
    for (const game of [known, this.game]) Object.assign(game ?? {}, table);
  }

  /** @param {GameUpdate} update */
  async #receive(update) {
    this.#received = update.version;
    this.#receivedAt = update.events[update.events.length - 1]?.at ?? this.#receivedAt;
    // Told at once, as an animation may hold the board back.
    const timeout = this.game && timeoutNews(this.game, update).join(" ");
    if (timeout) this.#tellOfClock({ timeout });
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
    for (const frame of this.presenter?.frames?.(seen, events) ?? []) {
      const isBehind = document.hidden || this.#received - before.version > BACKLOG_EVENTS;
      if (frame.sound && !isBehind) play(frame.sound);
      if (frame.kind === "motion" && reducedMotion.matches) continue;
      if (frame.kind !== "essential" && (isBehind || this.#isOutdated(frame))) continue;
      this.game = { ...before, state: frame.state };
      this.#frame = new AbortController();
      redraw();
      await this.#hold(frame, this.#frame.signal);
    }
  }

  /** Waits for a frame's time, or less once the game has moved on. @param {Frame<any>} frame @param {AbortSignal} skipped */
  async #hold(frame, skipped) {
    const end = performance.now() + frame.milliseconds;
    await sleep(Math.min(frame.milliseconds, SHORTEST_READING_MILLISECONDS), skipped);
    while (
      !skipped.aborted &&
      performance.now() + CHECK_MILLISECONDS < end &&
      !this.#isOutdated(frame)
    )
      await sleep(CHECK_MILLISECONDS, skipped);
  }

  /** @param {Frame<any>} frame */
  #isOutdated(frame) {
    return frame.isOutdatedBy?.(this.#queue[this.#queue.length - 1].game) ?? false;
  }
}

/** The database has lost the game's last moves, so the screen reads the game again. */
function reloadScreen() {
  showNotice(t("movesLost"));
  go(location.href, { replace: true });
}
