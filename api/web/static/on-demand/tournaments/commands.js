// The mutations of tournaments. Each is safe to send again, so it is retried until it is answered.

import { randomHex } from "../../fairness/bytes.js";
import { request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { withRetries } from "../../net/http.js";
import { language } from "../../words/index.js";

/** @type {Record<string, string>} */
const ARGUMENT_TYPES = {
  input: "CreateTournamentInput!",
  tournamentId: "ID!",
  playerId: "ID!",
  gameId: "ID!",
  commandId: "ID",
  inviteCode: "String",
  nickname: "String",
  level: "BotLevel!",
};

/** @param {string} name @param {Record<string, unknown>} values @returns {Promise<{id: string}>} */
export function mutate(name, values) {
  const keys = Object.keys(values);
  const declared = keys.map((key) => `$${key}: ${ARGUMENT_TYPES[key]}`).join(", ");
  const passed = keys.map((key) => `${key}: $${key}`).join(", ");
  const document = `mutation (${declared}) {
    result: ${name}(${passed}) { ... on Tournament { id } ${REFUSAL} }
  }`;
  return withRetries(() => request(document, values));
}

/** @param {object} input */
export const createTournament = (input) =>
  mutate("createTournament", {
    input: { ...input, language: language().toUpperCase(), commandId: randomHex() },
  });

/** @param {string} tournamentId @param {BotLevel} level */
export const addBot = (tournamentId, level) =>
  mutate("addTournamentBot", { tournamentId, level, commandId: randomHex() });
