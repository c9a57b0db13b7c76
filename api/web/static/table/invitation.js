// The code, the QR code and the link that lead to a table.

import { h } from "../ui/dom.js";
import { field, panel } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** @param {string} code */
export const spacedCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

/** @param {string | null} code Null where anybody may come, by `path`. @param {{title?: string, label?: string, path?: string}} [options] */
export function invitation(code, options = {}) {
  const { title = t("invite"), label = t("inviteLink"), path = `/join/${code}` } = options;
  const address = location.origin + path;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return panel(
    title,
    "ticket",
    code && h("p.code", { translate: "no" }, spacedCode(code)),
    h("img.qr", { src: `/static/qr.svg?link=${encodeURIComponent(address)}`, alt: t("qrCode") }),
    field(label, { value: address, readonly: true, onfocus }),
    isLocal && h("p.quiet", {}, t("localOnly")),
  );
}
