// What the screens of classes ask of the server.

import { query, request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { withRetries } from "../../net/http.js";
import { session, sessionEvents } from "../../net/session.js";
import { redraw } from "../../ui/dom.js";

/** The types of the mutations' arguments. @type {Record<string, string>} */
const TYPES = {
  classId: "ID!",
  pupilId: "ID!",
  playerId: "ID!",
  answerId: "ID!",
  name: "String!",
  timeZone: "String!",
  picture: "String!",
  login: "String!",
  level: "Int",
  passed: "Boolean!",
};

/** Each of these mutations is safe to send twice. @param {string} name @param {Record<string, unknown>} values */
export function change(name, values) {
  const names = Object.keys(values);
  const document = `mutation (${names.map((each) => `$${each}: ${TYPES[each]}`)}) {
    result: ${name}(${names.map((each) => `${each}: $${each}`)}) { __typename ${REFUSAL} }
  }`;
  return withRetries(() => request(document, values));
}

/** @param {"createClass" | "addPupils" | "readPupilList"} name @param {string} type @param {object} input @param {string} selection */
export function send(name, type, input, selection) {
  const document = `mutation ($input: ${type}!) {
    result: ${name}(input: $input) { ${selection} ${REFUSAL} }
  }`;
  return withRetries(() => request(document, { input }));
}

/**
 * The answer to a query. It is forgotten, and asked again, as soon as somebody else signs in.
 * @param {string} document @param {() => object} variables @param {AbortSignal} signal
 * @param {unknown} [known] An answer that is still good.
 */
export async function viewersData(document, variables, signal, known = null) {
  let asked = 0;
  let player = session()?.player.id;
  const data = {
    /** @type {any} */
    answer: known,
    async reload() {
      const mine = ++asked;
      const answer = await query(document, variables());
      if (mine === asked) data.answer = answer;
      redraw();
    },
  };
  function onSessionChange() {
    if (player !== session()?.player.id) data.answer = null;
    player = session()?.player.id;
    data.reload();
  }
  sessionEvents.addEventListener("change", onSessionChange, { signal });
  if (!known) await data.reload();
  return data;
}

/** As the server takes a name whose two parts are known. @param {ListedPupil} pupil */
export const fullName = ({ firstName, lastName }) =>
  `${lastName.replaceAll(",", " ")}, ${firstName.replaceAll(",", " ")}`;
