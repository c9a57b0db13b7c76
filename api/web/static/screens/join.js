// Joining by code, whether it is typed, or comes in a link or a QR code.

import { query } from "../net/api.js";
import { h, redraw } from "../ui/dom.js";
import { go, link } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { art, field, form, loading } from "../ui/widgets.js";
import { t } from "../words/index.js";

const LINK = /(?:\/join\/|[?&]code=)([0-9a-z-]+)/i;
const LONGEST_CODE = 16;
// One request counts as one guess. Each alias is the start of an address.
const INVITATIONS = `query ($code: String!) {
  games: invitation(code: $code) { id }
  lessons: lessonInvitation(inviteCode: $code) { id }
  tournaments: tournamentInvitation(inviteCode: $code) { id }
}`;

/** Takes a code, or a link that has one, even inside a pasted message. @param {string} typed */
function codeIn(typed) {
  const code = (LINK.exec(typed)?.[1] ?? typed).replace(/[^0-9a-z]/gi, "");
  return code.slice(0, LONGEST_CODE).toUpperCase() || "-";
}

/** @param {string} [tried] A code that has failed, shown so that it can be corrected. */
export function codeForm(tried) {
  const join = (/** @type {Record<string, string>} */ { code }) => go(`/join/${codeIn(code)}`);
  return form(
    join,
    t("join"),
    field(t("code"), {
      name: "code",
      created: (/** @type {HTMLInputElement} */ input) => {
        input.value = tried ?? "";
      },
      required: true,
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
  query(INVITATIONS, { code })
    .then(
      (found) => {
        const section = Object.keys(found).find((name) => found[name]);
        if (!section) problem = () => t("wrongCode");
        else if (!signal.aborted)
          go(`/${section}/${found[section].id}?code=${encodeURIComponent(code)}`, {
            replace: true,
          });
      },
      (error) => {
        problem = () => refusalMessage(error.refusal);
      },
    )
    .finally(redraw);

  return () => (problem ? codeScreen("snail", problem(), code) : loading());
}

/** An invitation's address without its code. @type {Page} */
export const askForCodePage = () => () => codeScreen("ticket", t("haveCode"));

/** A mistyped address is most often an invitation's, so this asks for the code too. @type {Page} */
export const notFoundPage = () => () => codeScreen("snail", t("noSuchPage"));

/** @param {string} picture @param {string} heading @param {string} [tried] */
function codeScreen(picture, heading, tried) {
  return h(
    "section.panel.lone",
    {},
    art(picture, "huge"),
    h("h1", {}, heading),
    codeForm(tried),
    tried && h("p.quiet", {}, t("mayBeLocked")),
    link("button", "/", art("home"), t("backHome")),
  );
}
