// Addresses, and the Back button.

import { h } from "./dom.js";

/** @param {string} address @param {{replace?: boolean}} [how] */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} classes @param {string} href @param {View[]} children */
export function link(classes, href, ...children) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
  }
  return h("a", { class: classes, href, onclick }, children);
}

/** @param {string} id @param {string | null} [code] Lets in somebody who is no member. @param {string} [page] */
export function gameAddress(id, code, page = "") {
  return `/games/${id}${page}${code ? `?code=${encodeURIComponent(code)}` : ""}`;
}

/** With the code, it opens on another device too. @param {string} id @param {string | null} code */
export const projectorAddress = (id, code) =>
  `${gameAddress(id, code)}${code ? "&" : "?"}projector`;
