// What opens over any screen: the operator's pages, and their announcement.

import { askWith } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { announce } from "../../ui/notices.js";
import { site, sitePages } from "../../ui/site.js";
import { art, button } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { contactView, pageView, readPage } from "./documents.js";
import { t } from "./words.js";

const SEPARATOR = " — "; // an announcement may end with no full stop

let hidden = "";
let readAloud = "";

/** One page or, without a name, the list of them. @param {string} [name] */
export async function about(name) {
  const page = name && (await readPage(name));
  if (page) return show(page.title, () => [pageView(page), contactView()]);
  show(site.name, () => [
    contactView(),
    h(
      "div.row",
      {},
      sitePages().map((each) => button(each.title, () => about(each.name))),
    ),
    h("p.quiet", {}, t("poweredBy")),
  ]);
}

/** One line high, for which a table makes room. A tap shows the whole of it. */
export function banner() {
  const { announcement, isInMaintenance } = site;
  const lang = announcement?.fr && (language() === "fr" || !announcement.en) ? "fr" : "en";
  const said = announcement?.[lang];
  const warning = isInMaintenance && t("maintenance");
  const parts = [said && h("span", { lang }, said), warning].filter(Boolean);
  const identity = JSON.stringify([announcement, isInMaintenance]);
  if (identity !== hidden) hidden = "";
  if (identity !== readAloud && parts.length)
    announce([said, warning].filter(Boolean).join(SEPARATOR));
  readAloud = identity;
  if (hidden || !parts.length) return null;

  const line = parts.map((part, index) => [index > 0 && SEPARATOR, part]);
  const showAll = () => show(t("announcement"), () => parts.map((part) => h("p", {}, part)));
  const hide = () => {
    hidden = identity;
  };
  return h(
    "aside.site-banner",
    { "aria-label": t("announcement") },
    h("button", { onclick: showAll }, art("speaker"), h("span.words", {}, line)),
    h("button.hide", { onclick: hide, "aria-label": t("hide"), title: t("hide") }, "×"),
  );
}

/** @param {string} title @param {() => View} content */
function show(title, content) {
  const created = (/** @type {HTMLElement} */ element) => element.focus();
  const region = { tabindex: 0, role: "group", "aria-label": title, created };
  askWith(title, () => h("div.site-dialog", region, content()), t("close"));
}
