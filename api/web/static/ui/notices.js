// Short notices at the bottom of the page, and announcements for screen readers.

import { MESSAGES, translate } from "../words/index.js";
import { h, redraw } from "./dom.js";

const SHOWN_MILLISECONDS = 6000;
const ANNOUNCEMENTS_KEPT = 12;

/** @type {Messages} */
const refusals = { ...MESSAGES };
let notice = "";
let timer = 0;

/** @param {string} text */
export function showNotice(text) {
  notice = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(showNotice, SHOWN_MILLISECONDS, "");
  redraw();
}

/** Lets a game explain its own refusals. Only its keys of the form `refusal.CODE` are read. @param {Messages} messages */
export function addRefusalMessages(messages) {
  Object.assign(refusals, messages);
}

/** @param {Refusal} refusal */
export function refusalMessage({ code, retryAfterSeconds }) {
  const message = refusals[`refusal.${code}`] ?? refusals["refusal.other"];
  return translate(message, { seconds: retryAfterSeconds ?? 10 });
}

export function noticeView() {
  return h("div.notices", { role: "alert" }, notice && h("p.notice", { key: notice }, notice));
}

/** @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild?.remove();
}
