// Ways to open a table.

import { randomHex } from "../fairness/bytes.js";
import { saveEvidence } from "../fairness/evidence.js";
import { command, createGame } from "../net/api.js";

/** @typedef {import("./descriptors.js").Descriptor} Descriptor */

/** @param {object} options @returns {Promise<string>} The game's id. */
export async function createTable(options) {
  const entropy = randomHex();
  const id = await createGame({ ...options, entropy });
  saveEvidence({ id, entropy });
  return id;
}

/** The `RulesInput` of a table that skips the form. @param {Descriptor} descriptor @param {BotLevel} [level] */
export function defaultRules({ rulesField, defaultOptions }, level) {
  return { [rulesField]: defaultOptions(level) };
}

/** @param {Descriptor} descriptor @param {BotLevel} level */
function privateTable(descriptor, level) {
  return createTable({
    rules: defaultRules(descriptor, level),
    maxPlayers: Math.max(...descriptor.seatCounts),
    visibility: "PRIVATE",
    turnSeconds: 0,
  });
}

/** The child starts, if the game lets the host choose. @param {Descriptor} descriptor @param {BotLevel} level */
export async function againstBot(descriptor, level) {
  const gameId = await privateTable(descriptor, level);
  await command("addBot", { gameId, level, color: "GREEN" });
  await command("startGame", { gameId, firstColor: descriptor.hostPicksFirst ? "RED" : null });
  return gameId;
}

/** @param {Descriptor} descriptor @param {BotLevel} level */
export async function onThisDevice(descriptor, level) {
  const gameId = await privateTable(descriptor, level);
  await command("joinGame", { gameId, extraSeat: true });
  return gameId;
}
