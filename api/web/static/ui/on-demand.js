// What is in an `on-demand/` folder is left out of the first load. This fetches it when needed.

import { Refused } from "../net/http.js";
import { t } from "../words/index.js";
import { h, redraw } from "./dom.js";
import { refusalMessage } from "./notices.js";
import { button } from "./widgets.js";

const SHARED_STYLES = new URL("../on-demand/styles.css", import.meta.url);
/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** Waits for a stylesheet too, which is fetched once. @template T @param {Promise<T>} loading @param {URL} styles */
export async function withStyles(loading, { href }) {
  sheets[href] ??= new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
  return (await Promise.all([loading, sheets[href]]))[0];
}

/** A browser remembers a failed import, so only a reload can retry it. @param {unknown} error */
function failure(error) {
  return h(
    "p.row",
    { role: "alert" },
    error instanceof Refused ? refusalMessage(error.refusal) : t("notLoaded"),
    button(t("reload"), () => location.reload(), { icon: "turn" }),
  );
}

/**
 * Gives an object whose `ready` is set once the part has loaded, and whose `failure` is if it cannot.
 * @template Part @param {Promise<Part>} loading
 */
export function onDemand(loading) {
  /** @type {{ready?: Part, failure?: () => View}} */
  const part = {};
  withStyles(loading, SHARED_STYLES)
    .then(
      (ready) => Object.assign(part, { ready }),
      (error) => Object.assign(part, { failure: () => failure(error) }),
    )
    .finally(redraw);
  return part;
}

/** @param {Promise<() => View>} loading @param {() => View} [placeholder] @returns {() => View} */
export function viewOnDemand(loading, placeholder = () => null) {
  const part = onDemand(loading);
  return () => (part.ready ?? part.failure ?? placeholder)();
}
