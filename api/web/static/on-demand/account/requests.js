// The requests that give a recovery code. None can be sent twice, so if an answer is lost, each
// finds out whether it was carried out, and then asks for another code.

import { request } from "../../net/api.js";
import { REFUSAL, SIGNED_IN } from "../../net/documents.js";
import { post, Refused } from "../../net/http.js";
import { session, setSession } from "../../net/session.js";

/** The answer was lost, and so was that to the question whether the request was carried out. */
export class OutcomeUnknown extends Error {}

/** From the operator's link. It follows a `#`, so no server's log has it. */
export const invitation = () => new URLSearchParams(location.hash.slice(1)).get("invitation") ?? "";

/** @param {unknown} error */
export const isUnanswered = (error) =>
  error instanceof Refused && error.refusal.code === "UNAVAILABLE";

/** @param {string} name @param {Record<string, string>} values */
function mutation(name, values, selection = SIGNED_IN) {
  const names = Object.keys(values);
  // A banned player signs in too, to be told why and to reach their data.
  const more = name === "signIn" ? ", evenIfBanned: true" : "";
  return `mutation (${names.map((each) => `$${each}: String!`)}) {
    result: ${name}(${names.map((each) => `${each}: $${each}`)}${more}) ${selection}
  }`;
}

/** Takes the answer's token. @param {string} name @param {Record<string, string>} values @returns {Promise<string>} */
async function signInBy(name, values) {
  const { result } = await post(mutation(name, values), values, session()?.token);
  setSession(result);
  return result.recoveryCode;
}

/** @param {string} login @param {string} password */
export const signIn = (login, password) => signInBy("signIn", { login, password });

/** @param {string} password @returns {Promise<string>} */
export async function renewCode(password) {
  const selection = `{ ... on NewRecoveryCode { recoveryCode } ${REFUSAL} }`;
  const document = mutation("renewRecoveryCode", { password }, selection);
  return (await post(document, { password }, session()?.token)).result.recoveryCode;
}

/** @param {string} login @param {string} password @returns {Promise<string>} */
export async function register(login, password) {
  try {
    const values = { login, password, invitation: invitation() };
    const result = await request(mutation("register", values), values);
    setSession(result);
    return result.recoveryCode;
  } catch (error) {
    if (!isUnanswered(error) || !session()) throw error;
    // Not by signing in: the login may be a classmate's, who was given the same password.
    return afterLostAnswer(error, () => renewCode(password));
  }
}

/** @param {string} login @param {string} recoveryCode @param {string} newPassword */
export const recover = (login, recoveryCode, newPassword) =>
  setPassword("recoverAccount", login, { login, recoveryCode, newPassword });

/** @param {string} login @param {string} password @param {string} newPassword */
export const changePassword = (login, password, newPassword) =>
  setPassword("changePassword", login, { password, newPassword });

/** @param {string} name @param {string} login @param {Record<string, string>} values */
async function setPassword(name, login, values) {
  try {
    return await signInBy(name, values);
  } catch (error) {
    if (!isUnanswered(error)) throw error;
    return afterLostAnswer(error, async () => {
      await signIn(login, values.newPassword);
      return renewCode(values.newPassword);
    });
  }
}

/** If `getCode` is refused, the first request was not carried out. @param {unknown} lost @param {() => Promise<string>} getCode */
async function afterLostAnswer(lost, getCode) {
  try {
    return await getCode();
  } catch (error) {
    if (isUnanswered(error)) throw new OutcomeUnknown();
    throw error instanceof Refused ? lost : error;
  }
}
