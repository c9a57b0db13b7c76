// The recipe of docs/fairness.md.

import { fromHex, utf8 } from "../../fairness/bytes.js";
import { hmac } from "./sha256.js";

export class Dice {
  /** @param {string} seed In hex. @param {string[]} digests */
  constructor(seed, digests) {
    this.key = fromHex(seed);
    this.entropy = digests.join("");
  }

  /** @param {string} purpose @param {number} counter @param {number} bound */
  draw(purpose, counter, bound) {
    for (let attempt = 0; ; attempt++) {
      const message = [this.entropy, purpose, counter, attempt].flatMap((text) => {
        const bytes = utf8(String(text));
        return [...[24, 16, 8, 0].map((shift) => bytes.length >>> shift), ...bytes];
      });
      const sample = new DataView(hmac(this.key, Uint8Array.from(message)).buffer).getUint32(0);
      if (sample < 2 ** 32 - (2 ** 32 % bound)) return sample % bound;
    }
  }

  /** @template T @param {string} purpose @param {number} counter @param {T[]} items */
  choose(purpose, counter, items) {
    return items[this.draw(purpose, counter, items.length)];
  }

  /** @template T @param {string} purpose @param {T[]} items */
  shuffle(purpose, items) {
    const left = [...items];
    return items.map((_, counter) => left.splice(this.draw(purpose, counter, left.length), 1)[0]);
  }
}
