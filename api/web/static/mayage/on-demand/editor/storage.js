// Unsaved work, kept in the browser for its account: one entry for each pack.

import { ownPrefix, storedKeys } from "../../../on-demand/account/device-data.js";

/**
 * @typedef {object} Unsaved
 * @property {string | null} key The saved pack's, if there is one.
 * @property {string | null} basedOn That pack's hash when it was opened.
 * @property {string} commandId So that saving a new pack twice makes one pack.
 * @property {Draft<EditedCard>} draft
 * @property {{card: EditedCard, index: number}[]} removed The latest is last.
 * @property {number} open The index of the card that is open, or -1.
 */

/** What the browser refused to keep. It lasts until the tab is closed. @type {Map<string, Unsaved>} */
const inMemory = new Map();

addEventListener("beforeunload", (event) => {
  if (!inMemory.size) return;
  event.preventDefault();
  event.returnValue = "unsaved"; // before version 119, Chrome asks only if this is set
});

/** @param {string} owner */
const prefixOf = (owner) => `${ownPrefix(owner)}draft.`;

/** @param {string} id The pack's key, or a random id until it has one. @param {string | null} key */
export const editorAddress = (id, key) =>
  `/teacher?${key ? "edit" : "new"}=${encodeURIComponent(id)}`;

export class DraftSlot {
  /** @param {string} owner @param {string} id */
  constructor(owner, id) {
    this.name = prefixOf(owner) + id;
    /** The entry as this tab last read or wrote it. */
    this.seen = storedText(this.name);
  }

  /** @returns {Unsaved | null} */
  read() {
    try {
      return inMemory.get(this.name) ?? JSON.parse(this.seen ?? "null");
    } catch {
      return null;
    }
  }

  isChangedElsewhere() {
    return storedText(this.name) !== this.seen;
  }

  /** Whether the work would be lost with the tab, as storage is full or forbidden. */
  get isRefused() {
    return inMemory.has(this.name);
  }

  /** @param {Unsaved} work */
  write(work) {
    const text = JSON.stringify(work);
    try {
      localStorage.setItem(this.name, text);
      this.seen = text;
      this.release();
    } catch {
      inMemory.set(this.name, work);
    }
  }

  /** Forgets what only this tab holds. */
  release() {
    inMemory.delete(this.name);
  }

  clear() {
    this.release();
    if (storedText(this.name) !== null) localStorage.removeItem(this.name);
    this.seen = null;
  }
}

/** @param {string} owner */
export function unsavedWork(owner) {
  const prefix = prefixOf(owner);
  const held = [...inMemory.keys()].filter((name) => name.startsWith(prefix));
  return [...new Set([...storedKeys(prefix), ...held])].sort().flatMap((name) => {
    const id = name.slice(prefix.length);
    const work = new DraftSlot(owner, id).read();
    return work ? { id, key: work.key, name: work.draft.name } : [];
  });
}

/** @param {string} name */
function storedText(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}
