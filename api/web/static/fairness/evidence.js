// What this browser saw before a game ended. Without it, a check only compares the server with itself.

import { kept } from "../ui/storage.js";

const GAMES_KEPT = 100;
const stored = kept("witnessed");

/** @typedef {{id: string, commitment?: string, entropy?: string}} Witnessed */

/** @param {string} id @returns {Witnessed | undefined} */
export const witnessed = (id) => all().find((each) => each.id === id);

/** What was noted first stands. @param {Witnessed} seen */
export function witness(seen) {
  const others = all().filter((each) => each.id !== seen.id);
  stored.write([{ ...seen, ...witnessed(seen.id) }, ...others].slice(0, GAMES_KEPT));
}

/** @returns {Witnessed[]} */
function all() {
  return stored.read() ?? [];
}
