// The operator's name, pages and announcement. The page comes with them, then follows them.

import { subscribe } from "../net/socket.js";
import { language, t } from "../words/index.js";
import { h } from "./dom.js";
import { viewOnDemand, withStyles } from "./on-demand.js";

const UPDATES = `subscription { siteUpdates {
  name contact isPrivate isInMaintenance announcement { en fr } pages { name language title }
} }`;

/** @type {import("../on-demand/site/types.js").Site} */
export const site = JSON.parse(document.body.dataset.site ?? "{}");
/** @type {(() => View) | undefined} */
let banner;

const load = () =>
  withStyles(
    import("../on-demand/site/about.js"),
    new URL("../on-demand/site/styles.css", import.meta.url),
  );

export function followSite() {
  const next = (/** @type {object} */ latest) => Object.assign(site, latest);
  subscribe(new AbortController().signal, { query: UPDATES, next });
}

/** In a dialog, so that nobody leaves their table or their lesson. @param {string} [page] */
export const openAbout = async (page) => (await load()).about(page);

export function bannerView() {
  if (site.announcement || site.isInMaintenance)
    banner ??= viewOnDemand(load().then((part) => part.banner));
  return banner?.();
}

/** Each page once, in the reader's language if it has it. */
export const sitePages = () =>
  site.pages.filter(
    (page, _, all) =>
      page.language.toLowerCase() === language() ||
      !all.some((other) => other !== page && other.name === page.name),
  );

export const siteFooter = () =>
  h(
    "footer.row.site-links",
    {},
    [...sitePages(), { name: undefined, title: t("aboutSite") }].map(({ name, title }) =>
      h("button", { onclick: () => openAbout(name) }, title),
    ),
  );
