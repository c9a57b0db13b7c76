// Who is signed in. A visitor becomes a guest only when they first do something.

import { loadWordsFor, refusalMessage, showNotice } from "../ui/notices.js";
import { storedValue } from "../ui/storage.js";
import { language } from "../words/index.js";
import { SIGNED_IN } from "./documents.js";
import { post, Refused, withRetries } from "./http.js";

// A guest whose token expires is erased, so the token is renewed early in its life.
const RENEW_AFTER_SHARE = 0.1;
const SIGNED_OUT = { code: "NOT_SIGNED_IN", reason: "SIGNED_OUT" };

/** @typedef {{token: string, player: Player, renewAt: number}} Session */

const stored = storedValue("session");
/** @type {Promise<void> | null} */
let signingIn = null;
let clockOffset = 0;

/** Fires `change` when the token does, in this tab or another, and `banned` when it is refused for a ban. */
export const sessionEvents = new EventTarget();
addEventListener("storage", ({ key }) => {
  if (key === stored.key) sessionEvents.dispatchEvent(new Event("change"));
});

/** @returns {Session | null} */
export const session = () => stored.read();

/** The time by the server's clock, since a tablet's own may be wrong. */
export const serverNow = () => Date.now() + clockOffset;

/** @param {{token: string, expiresAt: string, player: Player} | null} signedIn Null signs out. */
export function setSession(signedIn) {
  const life = signedIn ? Date.parse(signedIn.expiresAt) - serverNow() : 0;
  const renewAt = serverNow() + life * RENEW_AFTER_SHARE;
  stored.write(signedIn && { token: signedIn.token, player: signedIn.player, renewAt });
  sessionEvents.dispatchEvent(new Event("change"));
}

export async function ensureSignedIn() {
  if (session()) return;
  const mutation = `mutation ($language: Language!) { result: signInAsGuest(language: $language) ${SIGNED_IN} }`;
  signingIn ??= withRetries(() => post(mutation, { language: language().toUpperCase() }))
    .then(({ result }) => setSession(result))
    .finally(() => {
      signingIn = null;
    });
  await signingIn;
}

/** Asks the server for the time, and whether the token is still valid. Says so if it is not. */
export async function checkSession() {
  const asked = session();
  const { me, now } = await post("{ now me { id name } }", {}, asked?.token).catch((error) => {
    if (error.refusal?.reason === "BANNED") sessionEvents.dispatchEvent(new Event("banned"));
    throw error;
  });
  clockOffset = Date.parse(now) - Date.now();
  if (!asked || asked.token !== session()?.token) return;
  if (me) return stored.write({ ...asked, player: me });
  setSession(null);
  await loadWordsFor(SIGNED_OUT);
  if (!session()) showNotice(refusalMessage(SIGNED_OUT));
}

export async function renewIfDue() {
  const old = session();
  if (!old || serverNow() < old.renewAt) return;
  try {
    const { result } = await post(`mutation { result: renewToken ${SIGNED_IN} }`, {}, old.token);
    if (session()?.token === old.token) setSession(result);
  } catch (error) {
    if (!(error instanceof Refused)) throw error; // after a refusal, the next check tries again
  }
}
