// The GraphQL documents that a lesson's screens share, and its commands.

import { GAMES } from "../../games.js";
import { request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { withRetries } from "../../net/http.js";

export const PUPIL = "{ id name picture }";
export const ROSTER = `id className locked myPupils ${PUPIL} attendance { status pupil ${PUPIL} }`;
export const CHOICES = `choices {
  kind tableSize minutes turnSeconds review
  rules { ${GAMES.map(({ selections }) => selections.RULES).join(" ")} }
}`;

const ARGUMENT_TYPES = {
  answerId: "ID!",
  device: "Int!",
  expectedVersion: "Int",
  groups: "[[Int!]!]!",
  input: "OpenLessonInput!",
  inviteCode: "String!",
  lessonId: "ID!",
  passed: "Boolean!",
  pupilId: "ID!",
  pupilIds: "[ID!]!",
  tableSize: "Int",
};

/**
 * Sends a mutation until it is answered. Each of a lesson's is safe to send twice.
 * @param {string} name @param {Partial<Record<keyof typeof ARGUMENT_TYPES, unknown>>} variables
 * @param {string} [selection]
 */
export function send(name, variables, selection = "") {
  const used = Object.entries(ARGUMENT_TYPES).filter(([argument]) => argument in variables);
  const declared = used.map(([argument, type]) => `$${argument}: ${type}`);
  const passed = used.map(([argument]) => `${argument}: $${argument}`);
  const document = `mutation (${declared}) { result: ${name}(${passed}) { ${selection} ${REFUSAL} } }`;
  return withRetries(() => request(document, variables));
}
