// One of the operator's pages at its own address, /site/NAME.

import { h } from "../../ui/dom.js";
import { viewOnDemand, withStyles } from "../../ui/on-demand.js";
import { errorScreen, loading } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { contactView, pageView, readPage } from "./documents.js";
import { t } from "./words.js";

const STYLES = new URL("./styles.css", import.meta.url);

/** @type {Page} */
export function page({ part }) {
  /** @type {Record<string, () => View>} */
  const byLanguage = {};
  return () => {
    byLanguage[language()] ??= viewOnDemand(withStyles(load(part), STYLES), loading);
    return byLanguage[language()]();
  };
}

/** @param {string} name @returns {Promise<() => View>} */
async function load(name) {
  const found = await readPage(name);
  if (!found) return () => errorScreen(t("noSuchSitePage"));
  const lang = found.language.toLowerCase();
  return () =>
    h(
      "article.panel.site-page",
      {},
      h("h1", { lang }, found.title),
      pageView(found),
      contactView(),
    );
}
