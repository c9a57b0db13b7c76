// SHA-256 and its HMAC. Browsers withhold `crypto.subtle` on plain HTTP, as in a classroom.

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** The standard's constants are the first 32 bits of the fractions of roots. @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {number} word @param {number} by */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set(message);
  padded[message.length] = 0x80;
  const input = new DataView(padded.buffer);
  input.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  let hash = INITIAL;
  for (let offset = 0; offset < padded.length; offset += BLOCK) {
    hash = compress(hash, schedule(input, offset));
  }
  return Uint8Array.from(hash.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** @param {DataView} input @param {number} offset */
function schedule(input, offset) {
  const words = new Uint32Array(64);
  for (let i = 0; i < 16; i++) words[i] = input.getUint32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const [early, late] = [words[i - 15], words[i - 2]];
    words[i] =
      words[i - 16] +
      words[i - 7] +
      (rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3)) +
      (rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10));
  }
  return words;
}

/** @param {number[]} hash @param {Uint32Array} words */
function compress(hash, words) {
  let state = hash;
  for (let i = 0; i < 64; i++) {
    const [a, b, c, d, e, f, g, h] = state;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[i] + words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    state = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return hash.map((word, i) => (word + state[i]) | 0);
}

/** @param {Uint8Array} key @param {Uint8Array} message */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK);
  block.set(key.length > BLOCK ? sha256(key) : key);
  /** @param {number} pad @param {Uint8Array} text */
  const keyed = (pad, text) => sha256(Uint8Array.of(...block.map((byte) => byte ^ pad), ...text));
  return keyed(0x5c, keyed(0x36, message));
}
