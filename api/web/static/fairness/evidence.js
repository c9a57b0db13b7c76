// Saves a game's commitment, and this browser's entropy, before the game ends. Without them, the
// check of the dice could only compare the server's claims with each other.

import { storedValue } from "../ui/storage.js";

const GAMES_KEPT = 100;
const stored = storedValue("witnessed");

/** @typedef {{id: string, commitment?: string, entropy?: string}} Evidence */

/** @param {string} id @returns {Evidence | undefined} */
export const savedEvidence = (id) => all().find((each) => each.id === id);

/** Never overwrites a value that is already saved. @param {Evidence} seen */
export function saveEvidence(seen) {
  const others = all().filter((each) => each.id !== seen.id);
  stored.write([{ ...seen, ...savedEvidence(seen.id) }, ...others].slice(0, GAMES_KEPT));
}

/** @returns {Evidence[]} */
function all() {
  return stored.read() ?? [];
}
