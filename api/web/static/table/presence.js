// Who is online at a table, the preset phrases that they send, and who wants a rematch.

import { request } from "../net/api.js";
import { REFUSAL } from "../net/documents.js";
import { subscribe } from "../net/socket.js";
import { ask } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { sleep } from "../ui/time.js";
import { art } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { isOrganized } from "./organizer.js";

const BUBBLE_MILLISECONDS = 5000;
/** With a picture each, for those who cannot read yet. @type {Record<Phrase, string>} */
const PHRASES = {
  HELLO: "speech",
  GOOD_LUCK: "star",
  WELL_DONE: "trophy",
  OOPS: "snail",
  THINKING: "owl",
  THANK_YOU: "flower",
  GOOD_GAME: "confetti",
  PLAY_AGAIN: "turn",
  GOODBYE: "boat",
};

/** @param {Phrase} phrase */
export const bubble = (phrase) => h("p.bubble", {}, art(PHRASES[phrase]), t(`phrase.${phrase}`));

export class TablePresence {
  /** @type {Presence | null} */
  online = null;
  /** @type {Color[]} */
  rematchWantedBy = [];
  /** @type {Map<Color, {phrase: Phrase}>} */
  phrases = new Map();
  /** @type {Rematch | null} */
  rematch = null;
  /** Called after each update. */
  onRematch = () => {};
  /** @type {Pick<Seat, "color" | "nickname">[]} */
  #nicknames = [];

  /** @param {GameRef} ref @param {AbortSignal} signal */
  constructor(ref, signal) {
    this.id = ref.id;
    this.signal = signal;
    subscribe(signal, {
      query: `subscription ($id: ID!, $code: String) { tableUpdates(gameId: $id, inviteCode: $code) {
        presence { connected hostConnected watchers } said { color phrase } rematchWantedBy
        rematch { gameId status inviteCode joined } nicknames { color nickname }
      } }`,
      variables: () => ref,
      next: ({ presence, said, rematchWantedBy, rematch, nicknames }) => {
        this.online = presence;
        this.rematchWantedBy = rematchWantedBy ?? [];
        this.rematch = rematch;
        this.#nicknames = nicknames;
        for (const each of said) this.#showPhrase(each);
        this.onRematch();
      },
    });
  }

  /** A new nickname makes no event, so the game's own updates do not bring it. @param {Game} game @returns {Game} */
  withNicknames(game) {
    if (isOrganized(game)) return game;
    const renamed = (/** @type {Seat} */ seat) =>
      seat.botLevel ? seat : { ...seat, ...this.#nicknames.find((n) => n.color === seat.color) };
    return { ...game, seats: game.seats.map(renamed) };
  }

  /** @param {Color} color */
  offerPhrases(color) {
    const mutation = `mutation ($id: ID!, $phrase: Phrase!, $color: Color) {
      result: say(gameId: $id, phrase: $phrase, color: $color) { ${REFUSAL} }
    }`;
    ask(
      t("say"),
      /** @type {Phrase[]} */ (Object.keys(PHRASES)).map((phrase) => [
        t(`phrase.${phrase}`),
        () => request(mutation, { id: this.id, phrase, color }),
        PHRASES[phrase],
      ]),
    );
  }

  /** @param {{color: Color, phrase: Phrase}} said */
  async #showPhrase(said) {
    this.phrases.set(said.color, said);
    announce(`${t(`pawn.${said.color}`)}, ${t(`phrase.${said.phrase}`)}`);
    await sleep(BUBBLE_MILLISECONDS);
    if (this.phrases.get(said.color) === said) this.phrases.delete(said.color);
    redraw();
  }
}
