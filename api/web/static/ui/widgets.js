// The pieces that every screen is made of.

import { t } from "../words/index.js";
import { h } from "./dom.js";
import { link } from "./navigation.js";

/** A picture from `art/` or from a game's `art.svg`, by its id. Without a label it is decoration. @param {string} name @param {string} [classes] @param {string} [label] */
export function art(name, classes = "", label = "") {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return h(
    "svg.art",
    { class: classes, viewBox: "0 0 64 64", ...meaning },
    h("use", { href: `#${name}` }),
  );
}

/** The same, centred on a point of a larger drawing. @param {string} name @param {number} size */
export function artAt(name, size, x = 0, y = 0) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 64})`;
  return h("use.inked", { href: `#${name}`, transform });
}

/** A decorative drawing, 400 by 150 units, for the top of a game's box. @param {View[]} parts */
export function illustration(...parts) {
  return h("svg.illustration", { viewBox: "0 0 400 150", "aria-hidden": "true" }, parts);
}

/** @param {string} label @param {() => unknown} onclick @param {{icon?: string} & Record<string, unknown>} [props] */
export function button(label, onclick, { icon, ...props } = {}) {
  return h(
    "button.button",
    { type: "button", key: icon ?? label, onclick, ...props },
    icon && art(icon),
    label,
  );
}

/** @param {string} title @param {string} icon @param {View[]} children */
export function panel(title, icon, ...children) {
  return h("section.panel", { key: icon }, h("h2", {}, art(icon), title), children);
}

/**
 * @template T
 * @param {string} label @param {[T, View][]} options @param {T} current @param {(value: T) => unknown} choose
 */
export function choice(label, options, current, choose) {
  const chips = options.map(([value, text]) =>
    h(
      "label.chip",
      {},
      h("input", {
        type: "radio",
        name: label,
        checked: value === current,
        onchange: () => choose(value),
      }),
      h("span", {}, text),
    ),
  );
  return h("fieldset.choice", { key: label }, h("legend", {}, label), chips);
}

/**
 * For a form's state: `setter(values)("size")` is the callback that sets `values.size`.
 * @template {object} Values @param {Values} values
 * @returns {<Name extends keyof Values>(name: Name) => (value: Values[Name]) => void}
 */
export const setter = (values) => (name) => (value) => {
  values[name] = value;
};

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function toggle(label, checked, set) {
  const box = h("input", { type: "checkbox", checked, onchange: () => set(!checked) });
  return h("label.toggle", { key: label }, box, label);
}

/** @param {string} label @param {Record<string, unknown>} props */
export function field(label, props) {
  return h("label.field", { key: label }, label, h("input", props));
}

/** It is not sent again until what `submit` returns has settled. @param {(values: Record<string, string>) => unknown} submit @param {string} label @param {View[]} fields */
export function form(submit, label, ...fields) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    if (element.hasAttribute("aria-busy")) return;
    const entries = [...new FormData(element)];
    element.setAttribute("aria-busy", "true");
    try {
      await submit(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])));
    } finally {
      element.removeAttribute("aria-busy");
    }
  }
  return h("form.form", { onsubmit }, fields, h("button.button.go", {}, label));
}

/** @param {string} message @param {View} [onward] The way out, if it is not the home page. */
export function errorScreen(message, onward) {
  return h(
    "section.panel.lone",
    {},
    art("snail", "huge"),
    h("h1", {}, message),
    onward ?? link("button go", "/", art("home"), t("backHome")),
  );
}

export function loading() {
  return h("div.lone.loading", {}, art("hourglass", "huge rocking"), h("h1", {}, t("loading")));
}

/** Hands a file to the browser. @param {Download} file */
export function save({ name, mediaType, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  saveAs(name, new Blob([bytes], { type: mediaType }));
}

/** @param {string} name @param {Blob} content */
export function saveAs(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
