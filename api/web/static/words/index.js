// Every message is a pair, in English and in French, so that neither language can lack one.

import { storedValue } from "../ui/storage.js";
import { HOME } from "./home.js";
import { LOBBY } from "./lobby.js";
import { REFUSALS } from "./refusals.js";
import { TABLE } from "./table.js";

export const MESSAGES = { ...HOME, ...TABLE, ...LOBBY, ...REFUSALS };
const LANGUAGES = ["en", "fr"];

const preference = storedValue("language");
const operators = JSON.parse(document.body.dataset.site ?? "{}").language?.toLowerCase();
/** @type {string} */
let current =
  [preference.read(), operators, ...navigator.languages.map((tag) => tag.slice(0, 2))].find(
    (each) => LANGUAGES.includes(each),
  ) ?? "en";
document.documentElement.lang = current;

export const language = () => current;

export function switchLanguage() {
  current = current === "en" ? "fr" : "en";
  document.documentElement.lang = current;
  preference.write(current);
}

/**
 * Picks the page's language from a pair, and fills in its `{placeholders}`.
 * @param {Message} message @param {Record<string, string | number>} [values]
 */
export function translate(message, values = {}) {
  return message[LANGUAGES.indexOf(current)]
    .replace(/ ([!?:;»])/g, "\u00a0$1") // French puts a space there, where no line may break
    .replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Such as "in 5 minutes". Minutes are rounded up, so that nobody comes back too early. @param {number} seconds */
export function fromNow(seconds) {
  const format = new Intl.RelativeTimeFormat(current);
  const [minutes, hours] = [Math.ceil(seconds / 60), Math.round(seconds / 3600)];
  if (minutes < 120) return format.format(minutes, "minute");
  return hours < 48 ? format.format(hours, "hour") : format.format(Math.round(hours / 24), "day");
}

/**
 * Makes the `t` function for a table of messages. tsc rejects a key that the table lacks.
 * @template {Messages} Table @param {Table} messages
 * @returns {(key: keyof Table, values?: Record<string, string | number>) => string}
 */
export function translator(messages) {
  return (key, values) => translate(messages[key], values);
}

export const t = translator(MESSAGES);

/**
 * For a key that comes from the server, such as a refusal's code.
 * @template {Messages} Table @param {Table} messages @param {PropertyKey} key @returns {key is keyof Table}
 */
export const has = (messages, key) => key in messages;
