// Subscriptions and commands, over one `graphql-transport-ws` socket that reconnects by itself.

import { redraw } from "../ui/dom.js";
import { backoff } from "../ui/time.js";
import { isTransient } from "./http.js";
import { checkSession, session, sessionEvents } from "./session.js";

const PING_MILLISECONDS = 10_000;
const WAKING_MILLISECONDS = 3000;
const ANSWER_MILLISECONDS = 3000;
const SIGN_IN_AGAIN = 4403;
const LONGEST_REFUSED_SECONDS = 60;

/**
 * @typedef {object} Subscription
 * @property {string} query
 * @property {() => object} [variables] Asked again at each reconnection, in order to resume.
 * @property {(value: any) => unknown} next
 * @property {(refusal: Refusal) => unknown} [failed]
 * @property {() => unknown} [completed]
 */

/** @type {Map<string, Subscription>} */
const subscriptions = new Map();
/** Commands that await their answer. @type {Map<string, (answer: object | null) => void>} */
const commands = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** The token that the socket was opened with. @type {string | undefined} */
let token;
let isReady = false;
let failures = 0;
let lastId = 0;
let timer = 0;

/** Fires `open` at each connection. */
export const socketEvents = new EventTarget();
export const isOffline = () => failures > 0;

/** @param {AbortSignal} signal Ends it. @param {Subscription} subscription */
export function subscribe(signal, subscription) {
  if (signal.aborted) return;
  const id = String(++lastId);
  subscriptions.set(id, subscription);
  start(id);
  signal.addEventListener("abort", () => {
    if (subscriptions.delete(id) && isReady) send({ type: "complete", id });
  });
}

/**
 * Sends a query or a mutation once, and gives its GraphQL response. Gives null if the socket is not open as
 * this player, closes first or is slow: a mutation may then have been applied, or not.
 * @param {string} query @param {object} variables @returns {Promise<object | null>}
 */
export async function sendOnSocket(query, variables) {
  if (!isReady || token !== session()?.token) return null;
  const id = String(++lastId);
  send({ type: "subscribe", id, payload: { query, variables } });
  const answer = await new Promise((resolve) => {
    commands.set(id, resolve);
    setTimeout(resolve, ANSWER_MILLISECONDS, null);
  });
  commands.delete(id);
  if (!answer && isReady) ping(WAKING_MILLISECONDS); // it may be dead, and updates come on it too
  return answer;
}

export function stayConnected() {
  sessionEvents.addEventListener("change", connect);
  addEventListener("online", connect);
  addEventListener("offline", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  connect();
}

/** After a device sleeps, its socket can look open although the server has closed it. */
export function probe() {
  if (!isReady) return connect();
  ping(WAKING_MILLISECONDS);
}

function connect() {
  drop();
  socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/graphql`,
    "graphql-transport-ws",
  );
  socket.onopen = () => {
    token = session()?.token;
    send({ type: "connection_init", payload: token ? { authorization: `Bearer ${token}` } : {} });
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code !== SIGN_IN_AGAIN) return lost();
    lost(Math.min(failures, LONGEST_REFUSED_SECONDS)); // a ban refuses each try until it ends
    checkSession(); // forgets the token, unless it has been renewed or its player is banned
  };
  after(PING_MILLISECONDS, lost);
}

function drop() {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  isReady = false;
  for (const settle of commands.values()) settle(null);
}

/** @param {number} [seconds] The least wait before reconnecting, if the server gave one. */
function lost(seconds = 0) {
  drop();
  after(1000 * seconds + backoff(failures++), connect);
  redraw();
}

/** @param {number} timeout */
function ping(timeout) {
  send({ type: "ping" });
  after(timeout, lost);
}

/** Sets the socket's only timer, replacing the previous one. @param {number} milliseconds @param {() => void} then */
function after(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

/** @param {object} message */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @param {string} id */
function start(id) {
  const subscription = subscriptions.get(id);
  if (!subscription || !isReady) return;
  const payload = { query: subscription.query, variables: subscription.variables?.() };
  send({ type: "subscribe", id, payload });
}

/** @param {{type: string, id: string, payload: any}} message */
function receive({ type, id, payload }) {
  after(PING_MILLISECONDS, () => ping(PING_MILLISECONDS));
  const subscription = subscriptions.get(id);
  const errors = type === "error" ? payload : payload?.errors;
  if (type === "connection_ack") {
    isReady = true;
    failures = 0;
    for (const each of subscriptions.keys()) start(each);
    socketEvents.dispatchEvent(new Event("open"));
  } else if (!subscription) {
    commands.get(id)?.(errors ? { errors } : (payload ?? null));
  } else if (errors && isTransient(errors[0].extensions)) {
    lost(errors[0].extensions.retryAfterSeconds ?? 0);
  } else if (errors) {
    subscriptions.delete(id);
    subscription.failed?.(errors[0].extensions);
  } else if (type === "next") {
    subscription.next(Object.values(payload.data)[0]);
  } else if (type === "complete") {
    subscriptions.delete(id);
    subscription.completed?.();
  }
  redraw();
}
