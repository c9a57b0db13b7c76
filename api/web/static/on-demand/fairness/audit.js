// Checks a finished game's seed against its commitment, and has the game recompute its draws.

import { fromHex, toHex, utf8 } from "../../fairness/bytes.js";
import { MESSAGES } from "../words.js";
import { Dice } from "./dice.js";
import { sha256 } from "./sha256.js";

/** Deep equality of JSON values. @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {GameLog} log @param {Fairness} fairness @param {CheckDraws<any>} [checkDraws]
 * @param {{commitment?: string, entropy?: string}} [seen] What this browser saved before the end.
 * @returns {Promise<Finding[]>}
 */
export async function audit(log, { seed, commitment, entropy }, checkDraws, seen = {}) {
  const digests = entropy.map((each) => each.digest);
  const start = log.events.find((event) => event.__typename === "GameStarted");
  const opening = await log.stateAt(start?.version ?? 0);
  // A seat that was freed before the start adds nothing, so a missing digest proves nothing.
  const ownEntropy = seen.entropy
    ? [digests.includes(toHex(sha256(utf8(seen.entropy)))) || null]
    : [];
  /** @type {Finding[]} */
  const findings = [
    [MESSAGES["audit.seed"], [toHex(sha256(fromHex(seed))) === commitment]],
    [MESSAGES["audit.commitment"], [seen.commitment ? seen.commitment === commitment : null]],
    [MESSAGES["audit.entropy"], ownEntropy],
  ];
  if (checkDraws) findings.push(...(await checkDraws(log, opening, new Dice(seed, digests))));
  else findings.push([MESSAGES["audit.draws"], [null]]);
  return findings.filter(([, results]) => results.length);
}
