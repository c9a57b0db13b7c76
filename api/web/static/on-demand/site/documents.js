// Reads and draws one of the operator's pages. The server sends a tree, so no HTML is parsed.

import { post, withRetries } from "../../net/http.js";
import { h } from "../../ui/dom.js";
import { joinedLesson } from "../../ui/lesson-lock.js";
import { site } from "../../ui/site.js";
import { language } from "../../words/index.js";
import { t } from "./words.js";

/** @typedef {import("./types.js").Page} SitePage */

const PAGE = `query ($name: String!, $language: Language!) {
  sitePage(name: $name, language: $language) { name language title content }
}`;

/** With no token, so that a banned player can read it too. @param {string} name @returns {Promise<SitePage | null>} */
export async function readPage(name) {
  const variables = { name, language: language().toUpperCase() };
  const { sitePage } = await withRetries(() => post(PAGE, variables));
  return sitePage && { ...sitePage, nodes: JSON.parse(sitePage.content) };
}

/** @param {SitePage} page */
export const pageView = (page) =>
  h("div.site-text", { lang: page.language.toLowerCase() }, page.nodes.map(draw));

export function contactView() {
  const { contact } = site;
  if (!contact) return null;
  const isMail = /^[^\s@:]+@[^\s@]+$/.test(contact);
  const href = isMail ? `mailto:${contact}` : /^https?:\/\/\S+$/.test(contact) && contact;
  return h("p.site-text", {}, `${t("contact")} `, href ? linkOut(href, contact) : contact);
}

/** @param {import("./types.js").Node} node @returns {View} */
function draw(node) {
  if (typeof node === "string") return node;
  const [tag, attributes, ...children] = node;
  if (tag === "a") return linkOut(attributes.href, children.map(draw));
  const element = h(tag, attributes, children.map(draw));
  if (tag !== "table") return element;
  return h("div.site-table", { role: "group", tabindex: 0, "aria-label": t("siteTable") }, element);
}

/** In another tab, so that a game goes on. A pupil's device gets only the words. @param {string} href @param {View} words */
function linkOut(href, words) {
  return joinedLesson.read() ? words : h("a", { href, target: "_blank", rel: "noreferrer" }, words);
}
