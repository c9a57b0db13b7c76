// Offers the HTML that puts a game's board on another site.

import { h } from "../../ui/dom.js";
import { gameAddress } from "../../ui/navigation.js";
import { field } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { t } from "./words.js";

/** Only for a public game, since a private one's would give away its code. @param {Game} game */
export function embedSnippet({ id, visibility }) {
  if (visibility !== "PUBLIC") return null;
  const address = `${location.origin}${gameAddress(id, null, "/embed")}?lang=${language()}`;
  const value = `<iframe src="${address}" title="Tablée" width="640" height="420" style="max-width: 100%; border: 0" loading="lazy"></iframe>`;
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return h(
    "details.panel",
    { key: "embed", css: { maxWidth: "44rem", margin: "1rem auto" } },
    h("summary", {}, t("embed.offer")),
    field(t("embed.paste"), { value, readonly: true, onfocus, translate: "no" }),
  );
}
