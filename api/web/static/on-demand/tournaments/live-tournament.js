// Subscribes to what everybody sees of one tournament. Each update is whole, so a page that has
// been asleep or cut off needs only the next one.

import { sessionEvents } from "../../net/session.js";
import { subscribe } from "../../net/socket.js";
import { isKnown } from "../../table/descriptors.js";
import { redraw } from "../../ui/dom.js";
import { repeat } from "../../ui/time.js";
import { tournamentUpdates } from "./documents.js";
import { nodesOf, Pager } from "./pager.js";

const TICK_MILLISECONDS = 500;

export class LiveTournament {
  /** @type {Tournament | null} */
  tournament = null;
  /** @type {Refusal | null} */
  failure = null;
  /** The first page of the standings, kept while another is shown. @type {Entrant[]} */
  leaders = [];
  /** Whether the tables that have ended are left out. */
  onlyPlaying = false;

  #following = new AbortController();
  #isSuspended = false;
  #query;
  #signal;

  /**
   * @param {GameRef} ref @param {AbortSignal} signal
   * @param {{standings?: number, tables?: number, more?: string}} [wanted] The lengths of the first pages, and further fields.
   */
  constructor(ref, signal, { standings = 20, tables = 12, more } = {}) {
    this.ref = ref;
    this.standings = new Pager([standings, 100], () => this.#follow());
    this.tables = new Pager([tables, 50], () => this.#follow());
    this.#signal = signal;
    this.#query = tournamentUpdates(more);
    signal.addEventListener("abort", () => this.#following.abort());
    sessionEvents.addEventListener("change", () => this.#follow(), { signal });
    repeat(TICK_MILLISECONDS, signal, redraw); // for the countdowns
    this.#follow();
  }

  /** Whoever is at a table does not see the standings, so need not be sent them. @param {boolean} isSuspended */
  suspend(isSuspended) {
    if (isSuspended === this.#isSuspended) return;
    this.#isSuspended = isSuspended;
    this.#follow();
  }

  #follow() {
    this.#following.abort();
    if (this.#isSuspended || this.#signal.aborted) return;
    this.#following = new AbortController();
    const { standings, tables } = this;
    const { code } = this.ref;
    subscribe(this.#following.signal, {
      query: this.#query,
      variables: () => ({
        ...this.ref,
        standings: standings.size,
        standingsAfter: standings.after,
        tables: tables.size,
        tablesAfter: tables.after,
        onlyPlaying: this.onlyPlaying,
      }),
      next: (tournament) => this.#receive(tournament),
      failed: (refusal) => {
        if (code === this.ref.code) this.failure = refusal;
        else this.#follow();
      },
    });
  }

  /** @param {Tournament} tournament */
  #receive(tournament) {
    this.tournament = tournament;
    // Whoever withdraws or is removed is no longer a member, and needs the code to stay on the page.
    this.ref.code ??= tournament.inviteCode;
    this.failure = isKnown(tournament) ? null : { code: "NOT_FOUND" };
    if (this.standings.isAtStart) this.leaders = nodesOf(tournament.standings);
    for (const name of /** @type {const} */ (["standings", "tables"])) {
      this[name].isTurning = false;
      // The list has shrunk, and no longer reaches this page.
      if (!tournament[name].edges.length && !this[name].isAtStart) this[name].rewind();
    }
  }
}
