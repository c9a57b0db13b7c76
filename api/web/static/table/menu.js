// A table's buttons that are not moves. CSS shows them all where there is room, and else in a menu.

import { h } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { openAbout } from "../ui/site.js";
import { art, button } from "../ui/widgets.js";
import { switchLanguage, t } from "../words/index.js";

/** A button that shows only its picture where room is short. @param {string} label @param {string} icon @param {() => unknown} onclick @param {Record<string, unknown>} [props] */
export function squareButton(label, icon, onclick, props = {}) {
  return h(
    "button.button.square",
    { type: "button", key: icon, title: label, onclick, ...props },
    art(icon),
    h("span", {}, label),
  );
}

/** @returns {(items: View, leadsHome?: boolean) => View} */
export function tableMenu() {
  let isOpen = false;
  const toggle = () => {
    isOpen = !isOpen;
  };
  const close = () => {
    isOpen = false;
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && close();

  return (items, leadsHome = true) => [
    squareButton(t("menu"), "menu", toggle, {
      class: "menu-switch",
      "aria-expanded": String(isOpen),
      onkeydown,
    }),
    h(
      "div.menu-backdrop",
      // A tap on any of its buttons closes it too.
      { class: isOpen && "open", onclick: close, onkeydown },
      h(
        "div.menu",
        {},
        items,
        leadsHome && link("button from-header", "/", art("home"), t("backHome")),
        button(t("otherLanguage"), switchLanguage, { icon: "globe", class: "from-header" }),
        button(t("aboutSite"), () => openAbout(), { icon: "magnifier", class: "from-header" }),
        button(t("backToGame"), close, { icon: "play", class: "go menu-switch" }),
      ),
    ),
  ];
}
