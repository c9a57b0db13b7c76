// Gives each address under /tournaments its screen.

import { viewOnDemand, withStyles } from "../../ui/on-demand.js";
import { loading } from "../../ui/widgets.js";

const STYLES = new URL("styles.css", import.meta.url);

/** @type {Page} */
export function page(route) {
  const opening = withStyles(screenAt(route), STYLES);
  return viewOnDemand(
    opening.then((open) => (route.signal.aborted ? loading : open(route))),
    loading,
  );
}

/** @param {Route} route @returns {Promise<(route: Route) => (() => View) | Promise<() => View>>} */
async function screenAt({ part, query }) {
  if (part === "") return (await import("./lists.js")).listPage;
  if (part === "new") return (await import("./form.js")).formPage;
  if (query.has("projector")) return (await import("./projector.js")).projectorPage;
  return (await import("./tournament-page.js")).tournamentPage;
}
