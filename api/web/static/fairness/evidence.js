// What this browser saw before a game ended. Without it, a check only compares the server with itself.

import { storedValue } from "../ui/storage.js";

const GAMES_KEPT = 100;
const stored = storedValue("witnessed");

/** @typedef {{id: string, commitment?: string, entropy?: string}} Evidence */

/** @param {string} id @returns {Evidence | undefined} */
export const savedEvidence = (id) => all().find((each) => each.id === id);

/** What was noted first stands. @param {Evidence} seen */
export function saveEvidence(seen) {
  const others = all().filter((each) => each.id !== seen.id);
  stored.write([{ ...seen, ...savedEvidence(seen.id) }, ...others].slice(0, GAMES_KEPT));
}

/** @returns {Evidence[]} */
function all() {
  return stored.read() ?? [];
}
