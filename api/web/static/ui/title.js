// The tab's title: the page's heading or, while the tab is hidden, a reason to come back.

import { site } from "./site.js";

let reminder = "";

/** @param {string} text Empty if there is none. */
export function setReminder(text) {
  reminder = text;
}

export function updateTitle() {
  const heading =
    document.hidden && reminder ? `🔔 ${reminder}` : document.querySelector("h1")?.textContent;
  const title = heading ? `${heading} · ${site.name}` : site.name;
  if (document.title !== title) document.title = title;
}

document.addEventListener("visibilitychange", updateTitle);
