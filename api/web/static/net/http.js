// Queries and mutations, over HTTP.

import { redraw } from "../ui/dom.js";
import { loadWordsFor } from "../ui/notices.js";
import { backoff, sleep, timeoutSignal } from "../ui/time.js";

const TIMEOUT_MILLISECONDS = 20_000;
const SLOW_BYTES_PER_MS = 25; // a slow school uplink: a large upload gets a longer timeout
const SHORT_WAIT_SECONDS = 5;
const UNAVAILABLE = { code: "UNAVAILABLE" };

/** The server refused a request, or could not be reached. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.code);
    this.refusal = refusal;
  }
}

/** Waits for the refusal's words, so that whoever catches it can show them. @param {Refusal} refusal */
async function refused(refusal) {
  if (!isTransient(refusal)) await loadWordsFor(refusal);
  return new Refused(refusal);
}

let stalled = 0;

/** Whether some request is waiting for the server to come back. */
export const isStalled = () => stalled > 0;

/**
 * Sends a GraphQL request once. Throws if it fails, or if the field aliased `result` is a refusal.
 * @param {string} query @param {object} variables @param {string} [token] @returns {Promise<any>}
 */
export async function post(query, variables, token) {
  const body = JSON.stringify({ query, variables });
  const timeout = TIMEOUT_MILLISECONDS + Math.ceil(body.length / SLOW_BYTES_PER_MS);
  const answer = await fetch("/graphql", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body,
    signal: timeoutSignal(timeout),
  })
    .then((response) => response.json())
    .catch(() => null);
  return dataOf(answer);
}

/** Throws as `post` does. @param {any} answer A GraphQL response, or null if none came. */
export async function dataOf(answer) {
  if (answer?.errors) throw await refused(answer.errors[0].extensions ?? UNAVAILABLE);
  if (!answer?.data) throw new Refused(UNAVAILABLE);
  if (answer.data.result?.code) throw await refused(answer.data.result);
  return answer.data;
}

/** Downloads a whole file. There is no timeout, as it may take minutes. @param {string} path @param {string} [token] */
export async function download(path, token) {
  /** @type {Refusal} */
  let refusal = UNAVAILABLE;
  try {
    const response = await fetch(path, { headers: { Authorization: `Bearer ${token}` } });
    if (response.ok) return await response.blob();
    const retryAfterSeconds = Number(response.headers.get("Retry-After")) || undefined;
    const { code = UNAVAILABLE.code, reason } = await response.json();
    refusal = { code, reason, retryAfterSeconds };
  } catch {
    // The network failed, or a proxy answered in the server's place.
  }
  throw await refused(refusal);
}

/** Whether to retry silently. A long rate limit is shown to the player instead. @param {Refusal} refusal */
export function isTransient({ code, retryAfterSeconds }) {
  const isShort = (retryAfterSeconds ?? Infinity) <= SHORT_WAIT_SECONDS;
  return code === UNAVAILABLE.code || (code === "RATE_LIMITED" && isShort);
}

/** Retries after transient failures, with no limit. Only for idempotent requests. @template T @param {() => Promise<T>} send */
export async function withRetries(send) {
  let seconds = 0;
  for (let failures = 0; ; failures++) {
    if (failures) stalled++;
    try {
      if (failures) {
        redraw();
        await sleep(1000 * seconds + backoff(failures));
      }
      return await send();
    } catch (error) {
      if (!(error instanceof Refused) || !isTransient(error.refusal)) throw error;
      seconds = error.refusal.retryAfterSeconds ?? 0;
    } finally {
      if (failures) stalled--;
      redraw();
    }
  }
}
