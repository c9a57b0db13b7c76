// Joining by code, whether it is typed, or comes in a link or a QR code.

import { query } from "../net/api.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { art, field, form, loading } from "../ui/widgets.js";
import { t } from "../words/index.js";

export function codeForm() {
  const join = (/** @type {Record<string, string>} */ { code }) =>
    go(`/join/${code.replace(/[^0-9a-z]/gi, "").toUpperCase() || "-"}`);
  return form(
    join,
    t("join"),
    field(t("code"), {
      name: "code",
      required: true,
      maxlength: 16,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    }),
  );
}

/** @type {Page} */
export function joinPage({ part: code, signal }) {
  /** @type {(() => string) | undefined} */
  let problem;
  query("query ($code: String!) { invitation(code: $code) { id } }", { code })
    .then(
      ({ invitation }) => {
        if (!invitation) problem = () => t("wrongCode");
        else if (!signal.aborted) go(gameAddress(invitation.id, code), { replace: true });
      },
      (error) => {
        problem = () => refusalMessage(error.refusal);
      },
    )
    .finally(redraw);

  return () =>
    problem
      ? h(
          "section.panel.lone",
          {},
          art("snail", "huge"),
          h("h1", {}, problem()),
          codeForm(),
          link("button", "/", art("home"), t("backHome")),
        )
      : loading();
}
