// The link with which a colleague copies a pack: its owner's dialog, and the colleague's screen.

import { randomHex } from "../../fairness/bytes.js";
import { query, request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { session } from "../../net/session.js";
import { askWith } from "../../ui/dialog.js";
import { h, redraw } from "../../ui/dom.js";
import { go, link } from "../../ui/navigation.js";
import { refusalMessage, showNotice } from "../../ui/notices.js";
import { art, button, errorScreen, field, form, loading } from "../../ui/widgets.js";
import { t } from "./sheet-words.js";

const SHARED = `query ($code: String!) {
  result: sharedPack(code: $code) { ... on SharedPack { name language cards } ${REFUSAL} }
}`;
const COPY = `mutation ($code: String!, $commandId: String) {
  result: copyPack(code: $code, commandId: $commandId) { ${REFUSAL} }
}`;

/** @param {string} key @param {string} name */
export async function offerLink(key, name) {
  const read = "query ($key: String!) { pack(key: $key) { shareCode } }";
  /** @type {string | null} */
  let code = (await query(read, { key })).pack?.shareCode;

  /** @param {"sharePack" | "unsharePack"} mutation */
  async function change(mutation) {
    const document = `mutation ($key: String!) {
      result: ${mutation}(key: $key) { ... on Pack { shareCode } ${REFUSAL} }
    }`;
    code = (await request(document, { key })).shareCode;
    if (!code) showNotice(t("linkRevoked"));
  }

  const created = (/** @type {HTMLElement} */ control) => control.focus();
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const content = () => [
    h("p", {}, t("shareAdvice")),
    code
      ? [
          field(t("colleaguesLink"), {
            value: `${location.origin}/teacher#copy=${code}`,
            readonly: true,
            onfocus,
            created,
          }),
          button(t("revokeLink"), () => change("unsharePack")),
        ]
      : button(t("makeLink"), () => change("sharePack"), { class: "go", created }),
  ];
  askWith(t("shareTitle", { name }), content, t("closeSharing"));
}

/** @param {string} code */
export function copyPage(code) {
  const commandId = randomHex();
  /** @type {() => View} */
  let view = loading;

  async function copy() {
    await request(COPY, { code, commandId });
    go("/teacher", { replace: true });
    showNotice(t("packCopied"));
  }

  /** @param {{name: string, language: string, cards: number}} pack */
  const offer = ({ name, language, cards }) =>
    h(
      "section.panel.lone.offer",
      {},
      art("suitcase", "huge"),
      h("p", {}, t("colleagueShares")),
      h("h1", {}, name),
      h(
        "p.row",
        {},
        h("span.tag", {}, t(language === "fr" ? "cardsIn.fr" : "cardsIn.en")),
        h("span.tag", {}, t("sharedCards", { count: cards })),
      ),
      h("p", {}, t("copyAdvice")),
      form(copy, t("copyPack")),
      !session() && [
        h("p.quiet", {}, t("copyAsGuest")),
        link("button plain", "/me", t("signInFirst")),
      ],
    );

  query(SHARED, { code })
    .then(
      ({ result }) => {
        view = () => offer(result);
      },
      (error) => {
        view = () => errorScreen(refusalMessage(error.refusal));
      },
    )
    .finally(redraw);
  return () => view();
}
