// Gives each address under /classes its screen.

import { viewOnDemand, withStyles } from "../../ui/on-demand.js";
import { errorScreen, loading } from "../../ui/widgets.js";
import { t } from "./words.js";

const STYLES = new URL("styles.css", import.meta.url);

/** @type {Page} */
export function page(route) {
  return viewOnDemand(withStyles(screenAt(route), STYLES), loading);
}

/** @param {Route} route @returns {Promise<() => View>} */
async function screenAt({ part, query, signal }) {
  const [id, ...rest] = part.split("/");
  if (part === "") return (await import("./class-list.js")).classListPage(signal);
  if (part === "new") return (await import("./new-pupils.js")).newClassPage(signal);
  switch (rest.join("/")) {
    case "":
      return (await import("./class-page.js")).classPage(id, signal);
    case "add":
      return (await import("./new-pupils.js")).addPupilsPage(id, signal);
    case "progress":
      return (await import("./progress-page.js")).progressPage(id, query, signal);
    default:
      return () => errorScreen(t("noSuchPage"));
  }
}
