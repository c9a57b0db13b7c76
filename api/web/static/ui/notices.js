// Short notices at the bottom of the page, and announcements for screen readers.

import { fromNow, MESSAGES, translate } from "../words/index.js";
import { h, redraw } from "./dom.js";
import { sleep } from "./time.js";

export const NOTICE_MILLISECONDS = 6000;
const ANNOUNCEMENTS_KEPT = 12;
const PATIENCE_MILLISECONDS = 3000;
// The server joins words/refusals/*.json and each game's refusals.json into this one file.
const REASONS = new URL("../refusals.json", import.meta.url);

/** @type {Messages} */
const refusals = { ...MESSAGES };
/** @type {Promise<void> | undefined} */
let reasonsLoading;
let notice = "";
let timer = 0;

/** @param {string} text */
export function showNotice(text) {
  notice = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(showNotice, NOTICE_MILLISECONDS, "");
  redraw();
}

/** Lets a game explain its own refusals. Only its keys of the form `refusal.CODE` are read. @param {Messages} messages */
export function addRefusalMessages(messages) {
  Object.assign(refusals, messages);
}

/**
 * Fetches the words of the rarer reasons, unless this refusal's are here. It never fails or waits
 * for long, because the words of the refusal's code will do.
 * @param {Refusal} refusal
 */
export async function loadWordsFor({ reason }) {
  if (!reason || `refusal.${reason}` in refusals) return;
  reasonsLoading ??= loadReasons().catch(() => {
    reasonsLoading = undefined;
  });
  await Promise.race([reasonsLoading, sleep(PATIENCE_MILLISECONDS)]);
}

async function loadReasons() {
  const reasons = await (await fetch(REASONS)).json();
  for (const [reason, message] of Object.entries(reasons)) refusals[`refusal.${reason}`] = message;
  redraw();
}

/** The cause and the next step, in the page's language. @param {Refusal} refusal */
export function refusalMessage(refusal) {
  const { code, reason, limit, retryAfterSeconds } = refusal;
  loadWordsFor(refusal);
  const message =
    refusals[`refusal.${reason}`] ?? refusals[`refusal.${code}`] ?? refusals["refusal.other"];
  return translate(message, { when: fromNow(retryAfterSeconds ?? 10), limit: limit ?? "" });
}

export function noticeView() {
  return h("div.notices", { role: "alert" }, notice && h("p.notice", { key: notice }, notice));
}

/** They may hold pupils' names. */
export const forgetAnnouncements = () => document.getElementById("announcer")?.replaceChildren();

/** @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild?.remove();
}
