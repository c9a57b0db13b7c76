// A pack that is open in the editor. Each change is kept in the browser until the pack is saved.

import { randomHex } from "../../../fairness/bytes.js";
import { session } from "../../../net/session.js";
import { redraw } from "../../../ui/dom.js";
import { go } from "../../../ui/navigation.js";
import { forEditing } from "./cards.js";
import { DraftSlot, editorAddress } from "./storage.js";

// Storing 5,000 cards at each keystroke would slow typing down.
const STORE_AFTER_MILLISECONDS = 400;
const REMOVALS_KEPT = 50;

/** @typedef {import("./storage.js").Unsaved} Unsaved */

/** @param {Draft<EditedCard>} draft @param {{key: string, hash: string}} [pack] @returns {Unsaved} */
export function startFrom(draft, pack) {
  const place = { key: pack?.key ?? null, basedOn: pack?.hash ?? null, commandId: randomHex() };
  return { ...place, draft, removed: [], open: -1 };
}

/** Opens the editor on cards that are in no pack yet. @param {Draft} draft */
export const editNew = (draft) => editApart(forEditing(draft));

/** @param {Draft<EditedCard>} draft */
export function editApart(draft) {
  const id = randomHex();
  new DraftSlot(session()?.player.id ?? "", id).write(startFrom(draft));
  go(editorAddress(id, null));
}

export class Work {
  /** Counts the changes, so that one made while the pack is being saved is not taken as saved. */
  revision = 0;
  /** Another tab has changed this pack, so this one no longer stores it. */
  isOutdated = false;
  timer = 0;

  /** @param {string} owner @param {DraftSlot} slot @param {Unsaved} state @param {AbortSignal} signal */
  constructor(owner, slot, state, signal) {
    this.owner = owner;
    this.slot = slot;
    this.state = state;
    this.signal = signal;
    this.hasChanges = slot.read() !== null;
    const store = () => this.timer && this.store();
    for (const type of ["beforeunload", "pagehide", "blur"]) {
      addEventListener(type, store, { signal, capture: true });
    }
    document.addEventListener("visibilitychange", store, { signal });
    signal.addEventListener("abort", store);
    addEventListener("storage", ({ key }) => key === this.slot.name && this.compare(), { signal });
  }

  get draft() {
    return this.state.draft;
  }

  /** @returns {EditedCard | undefined} */
  get openCard() {
    return this.draft.cards[this.state.open];
  }

  /** @param {EditedCard} [card] */
  open(card) {
    this.state.open = card ? this.draft.cards.indexOf(card) : -1;
    if (this.hasChanges) this.storeSoon();
  }

  /** @template {object} Part @param {Part} part Of the draft. @param {Partial<Part>} values */
  change(part, values) {
    Object.assign(part, values);
    this.changed();
  }

  /** @param {EditedCard} card @param {number} index */
  insert(card, index) {
    const { openCard } = this;
    this.draft.cards.splice(index, 0, card);
    this.open(openCard);
    this.changed();
  }

  /** @param {EditedCard} card */
  remove(card) {
    const { openCard, state } = this;
    const index = this.draft.cards.indexOf(card);
    this.draft.cards.splice(index, 1);
    state.removed = [...state.removed, { card, index }].slice(-REMOVALS_KEPT);
    this.open(openCard);
    this.changed();
  }

  /** Puts back the card that was removed last, and returns it. */
  restore() {
    const last = this.state.removed.pop();
    if (last) this.insert(last.card, last.index);
    return last?.card;
  }

  /** @param {{key: string, hash: string}} pack @param {number} revision The one that was sent. */
  saved({ key, hash }, revision) {
    if (this.compare()) return;
    this.slot.clear();
    if (key !== this.state.key) {
      this.slot = new DraftSlot(this.owner, key);
      if (!this.signal.aborted) history.replaceState(null, "", editorAddress(key, key));
    }
    Object.assign(this.state, { key, basedOn: hash });
    this.hasChanges = revision !== this.revision;
    this.store();
  }

  changed() {
    this.revision++;
    this.hasChanges = true;
    this.storeSoon();
  }

  storeSoon() {
    this.timer ||= setTimeout(() => this.store(), STORE_AFTER_MILLISECONDS);
  }

  store() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.hasChanges && !this.compare()) this.slot.write(this.state);
  }

  /** Also before each write, as a sleeping tab gets no `storage` event. */
  compare() {
    this.isOutdated ||= this.slot.isChangedElsewhere();
    redraw();
    return this.isOutdated;
  }
}
