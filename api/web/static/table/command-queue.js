// Sends a game's commands one at a time, in order, and takes them up again after a reload.

import { randomHex } from "../fairness/bytes.js";
import { command } from "../net/api.js";
import { storedValue } from "../ui/storage.js";

/** @typedef {[name: string, input: object, commandId: string]} Command */

export class CommandQueue {
  /** The first is being sent. @type {Command[]} */
  #pending = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #gameId;
  #stored;

  /** @param {string} gameId */
  constructor(gameId) {
    this.#gameId = gameId;
    this.#stored = storedValue(`command.${gameId}`, "sessionStorage");
  }

  get length() {
    return this.#pending.length;
  }

  /** Those that the last page load left unanswered. @returns {Command[]} */
  interrupted() {
    const stored = this.#stored.read() ?? [];
    return typeof stored[0] === "string" ? [stored] : stored; // release 1 kept a single one
  }

  /** Whether the same command is already on its way. @param {string} name @param {object} input */
  has(name, input) {
    const text = JSON.stringify(input);
    return this.#pending.some((each) => each[0] === name && JSON.stringify(each[1]) === text);
  }

  /** Resolves to the game's version after the command. @param {string} name @param {object} input */
  async send(name, input, commandId = randomHex()) {
    this.#pending.push([name, input, commandId]);
    this.#stored.write(this.#pending);
    const answer = this.#last.then(() =>
      command(name, { gameId: this.#gameId, ...input }, commandId),
    );
    this.#last = answer.catch(() => {}); // a refusal does not stop the next one
    try {
      return (await answer).version;
    } finally {
      this.#pending.shift();
      this.#stored.write(this.#pending.length ? this.#pending : null);
    }
  }
}
