// The profile's list of tokens for apps, for a player who has a login.

import { query, request } from "../../net/api.js";
import { REFUSAL } from "../../net/documents.js";
import { sessionEvents } from "../../net/session.js";
import { confirmThen } from "../../ui/dialog.js";
import { h, redraw } from "../../ui/dom.js";
import { button, field, form, toggle } from "../../ui/widgets.js";
import { language, translator } from "../../words/index.js";
import { reveal } from "./recovery-code.js";

/** @typedef {{id: string, name: string, scopes: Scope[], createdAt: string}} AppToken */
/** @typedef {(typeof SCOPES)[number]} Scope */

const SCOPES = /** @type {const} */ (["READ", "PLAY", "ORGANIZE", "TEACH"]);
const LIST = "{ myAppTokens { id name scopes createdAt } }";
const CREATE = `mutation ($name: String!, $scopes: [Scope!]!) {
  result: createAppToken(name: $name, scopes: $scopes) {
    ... on AppTokenCreated { token appToken { id } } ${REFUSAL}
  }
}`;
const REVOKE = `mutation ($id: ID!) { result: revokeAppToken(id: $id) { ${REFUSAL} } }`;

const t = translator({
  apps: ["Tokens for apps", "Jetons pour applications"],
  note: [
    "A token lets a program act for you. It can never change your account. Give one only to a program that you trust.",
    "Un jeton permet à un programme d’agir pour toi. Il ne peut jamais modifier ton compte. N’en donne qu’à un programme de confiance.",
  ],
  name: ["The app’s name", "Nom de l’application"],
  READ: ["Read my games", "Lire mes parties"],
  PLAY: ["Play for me", "Jouer pour moi"],
  ORGANIZE: ["Run my tournaments", "Gérer mes tournois"],
  TEACH: ["Manage my packs and classes", "Gérer mes paquets et mes classes"],
  create: ["Make a token", "Créer un jeton"],
  copyNow: [
    "Copy this token now: it will not be shown again",
    "Copie ce jeton maintenant : il ne sera plus affiché",
  ],
  copied: ["I have copied it", "Je l’ai copié"],
  revoke: ["Revoke", "Révoquer"],
  revokeName: ["Revoke {name}", "Révoquer {name}"],
  revokeQuestion: ["Revoke {name}? It stops at once.", "Révoquer {name} ? L’effet est immédiat."],
});

/** @param {AbortSignal} signal */
export function appTokens(signal) {
  /** @type {AppToken[]} */
  let tokens = [];
  /** @type {Set<Scope>} */
  const chosen = new Set(["READ"]);
  /** Just made, and shown until it is copied. @type {{token: string, appToken: {id: string}} | null} */
  let fresh = null;
  /** @type {HTMLElement | undefined} */
  let heading;

  async function load() {
    tokens = (await query(LIST)).myAppTokens;
    redraw();
  }

  /** @param {Record<string, string>} values */
  async function create({ name }) {
    try {
      fresh = await request(CREATE, { name, scopes: [...chosen] });
    } finally {
      load(); // if the answer was lost, the token may exist, and can be revoked
    }
  }

  /** @param {string} id */
  async function revoke(id) {
    focusHeading();
    try {
      await request(REVOKE, { id });
      if (id === fresh?.appToken.id) forget();
    } finally {
      load();
    }
  }

  /** @param {AppToken} token */
  function row({ id, name, scopes, createdAt }) {
    const confirm = () => confirmThen(t("revokeQuestion", { name }), () => revoke(id));
    const day = new Date(createdAt).toLocaleDateString(language(), { dateStyle: "medium" });
    return h(
      "li.entry",
      { key: id },
      h(
        "span",
        {},
        h("b", {}, name),
        h("small", {}, [...scopes.map((s) => t(s)), day].join(" · ")),
      ),
      button(t("revoke"), confirm, { "aria-label": t("revokeName", { name }) }),
    );
  }

  function forget() {
    fresh = null;
  }

  /** When the focused button goes, the keyboard would otherwise land on "Sign out". */
  function focusHeading() {
    heading?.focus({ preventScroll: true });
  }

  function copied() {
    focusHeading();
    forget();
  }

  /** @param {HTMLInputElement} input */
  function offer(input) {
    input.focus();
    input.select();
    reveal(input);
  }

  /** @param {string} token */
  const shown = (token) => [
    field(t("copyNow"), { value: token, readonly: true, translate: "no", created: offer }),
    button(t("copied"), copied, { icon: "check", class: "go" }),
  ];
  const asked = () =>
    form(
      create,
      t("create"),
      field(t("name"), { name: "name", required: true, maxlength: 40, autocomplete: "off" }),
      SCOPES.map((scope) =>
        toggle(t(scope), chosen.has(scope), (on) =>
          on ? chosen.add(scope) : chosen.delete(scope),
        ),
      ),
    );

  // Nothing of one person stays for the next.
  sessionEvents.addEventListener(
    "change",
    () => {
      forget();
      tokens = [];
    },
    { signal },
  );
  return () =>
    h(
      "details.apps",
      { key: "apps", ontoggle: load },
      h("summary", { created: (/** @type {HTMLElement} */ it) => (heading = it) }, t("apps")),
      h(
        "div.form",
        {},
        h("p", {}, t("note")),
        tokens.length > 0 && h("ul.entries", {}, tokens.map(row)),
        fresh ? shown(fresh.token) : asked(),
      ),
    );
}
