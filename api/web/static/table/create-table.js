// Ways to open a table.

import { randomHex } from "../fairness/bytes.js";
import { witness } from "../fairness/witness.js";
import { command } from "../net/api.js";
import { language } from "../words/index.js";
import { BOT_LEVELS } from "./seats.js";

/** @param {object} options @returns {Promise<string>} The game's id. */
export async function createTable(options) {
  const entropy = randomHex();
  const { id } = (await command("createGame", { ...options, entropy })).game;
  witness({ id, entropy });
  return id;
}

/** @param {Kind} kind @param {BotLevel} [level] Mayage's cards follow it. */
export function usualRules(kind, level) {
  if (kind === "LABYRINTH") return { labyrinth: {} };
  return { mayage: { pack: language(), level: level ? BOT_LEVELS.indexOf(level) + 1 : null } };
}

/** @param {Kind} kind @param {BotLevel} level */
function homeTable(kind, level) {
  return createTable({ rules: usualRules(kind, level), visibility: "PRIVATE", turnSeconds: 0 });
}

/** The child starts, where the rules let somebody be named. @param {Kind} kind @param {BotLevel} level */
export async function againstBot(kind, level) {
  const gameId = await homeTable(kind, level);
  await command("addBot", { gameId, level, color: "GREEN" });
  await command("startGame", { gameId, firstColor: kind === "LABYRINTH" ? "RED" : null });
  return gameId;
}

/** @param {Kind} kind @param {BotLevel} level */
export async function onThisDevice(kind, level) {
  const gameId = await homeTable(kind, level);
  await command("joinGame", { gameId, extraSeat: true });
  return gameId;
}
