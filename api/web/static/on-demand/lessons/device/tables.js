// Keeps a device at its table. After a latecomer or a swap it may have several, and then shows
// whichever is waiting for it.

import { subscribe } from "../../../net/socket.js";
import { gameScreen } from "../../../screens/game.js";
import { redraw } from "../../../ui/dom.js";

const TURNS = `subscription ($id: ID!) {
  gameUpdates(gameId: $id) { game { status waitingFor myColors } }
}`;

export class DeviceTables {
  /** @type {{id: string, view: () => View, closing: AbortController} | null} */
  #shown = null;
  /** The games that wait for a pupil at this device. @type {Set<string>} */
  #calling = new Set();
  #listed = "";
  #listening = new AbortController();
  #organizer;

  /** @param {OrganizerParts} organizer @param {AbortSignal} signal */
  constructor(organizer, signal) {
    this.#organizer = { ...organizer, onIdle: () => queueMicrotask(() => this.#answerCall()) };
    signal.addEventListener("abort", () => this.follow([]));
  }

  get view() {
    return this.#shown?.view;
  }

  /** @param {string[]} gameIds The device's tables, now. */
  follow(gameIds) {
    if (this.#listed === gameIds.join()) return;
    this.#listed = gameIds.join();
    if (!this.#shown || !gameIds.includes(this.#shown.id)) this.#show(gameIds[0]);
    this.#listening.abort();
    this.#listening = new AbortController();
    this.#calling.clear();
    if (gameIds.length > 1) for (const id of gameIds) this.#listenTo(id);
  }

  /** @param {string} id */
  #listenTo(id) {
    subscribe(this.#listening.signal, {
      query: TURNS,
      variables: () => ({ id }),
      next: (/** @type {GameUpdate} */ { game: { status, waitingFor, myColors } }) => {
        const calls = status === "PLAYING" && waitingFor.some((color) => myColors.includes(color));
        this.#calling[calls ? "add" : "delete"](id);
      },
    });
  }

  #answerCall() {
    const [id] = this.#calling;
    if (id && this.#shown && !this.#calling.has(this.#shown.id)) this.#show(id);
  }

  /** @param {string | undefined} id */
  #show(id) {
    this.#shown?.closing.abort();
    const closing = new AbortController();
    const options = { organizer: this.#organizer };
    this.#shown = id
      ? { id, closing, view: gameScreen({ id, code: null }, closing.signal, options) }
      : null;
    redraw();
  }
}
