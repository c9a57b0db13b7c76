// A login, to keep one's games on another device; and one's own data.

import { query, request } from "../net/api.js";
import { REFUSAL, SIGNED_IN } from "../net/documents.js";
import { download, post } from "../net/http.js";
import { ensureSignedIn, session, sessionEvents, setSession } from "../net/session.js";
import { confirmThen } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { button, choice, field, form, panel, saveAs } from "../ui/widgets.js";
import { t } from "../words/index.js";

const MUTATIONS = {
  register:
    "($login: String!, $password: String!) { result: register(login: $login, password: $password)",
  signIn:
    "($login: String!, $password: String!) { result: signIn(login: $login, password: $password)",
  recover: `($login: String!, $password: String!, $code: String!) {
    result: recoverAccount(login: $login, newPassword: $password, recoveryCode: $code)`,
};
const WAYS = /** @type {(keyof typeof MUTATIONS)[]} */ (Object.keys(MUTATIONS));

/** @param {AbortSignal} signal */
export function account(signal) {
  /** @type {string | null} */
  let login = null;
  /** @type {string | null} */
  let recoveryCode = null;
  let way = WAYS[0];
  let isDownloading = false;

  async function load() {
    login = (await query("{ myAccount { login } }")).myAccount?.login ?? null;
    redraw();
  }

  /** @param {Record<string, string>} values */
  async function submit(values) {
    if (way === "register") await ensureSignedIn();
    const { result } = await post(
      `mutation ${MUTATIONS[way]} ${SIGNED_IN} }`,
      values,
      session()?.token,
    );
    recoveryCode = result.recoveryCode;
    setSession(result);
  }

  /** @param {"signOut" | "deleteMe"} name */
  async function leave(name) {
    await request(`mutation { result: ${name} { ${REFUSAL} } }`);
    recoveryCode = null;
    setSession(null);
  }

  async function saveMyData() {
    if (isDownloading) return;
    isDownloading = true;
    redraw();
    try {
      saveAs("tablee-my-data.json", await download("/games/my-data.json", session()?.token));
    } finally {
      isDownloading = false;
    }
  }

  const signingIn = () => [
    choice(
      t("iWant"),
      WAYS.map((each) => [each, t(`account.${each}`)]),
      way,
      (each) => {
        way = each;
      },
    ),
    form(
      submit,
      t(`account.${way}`),
      field(t("login"), {
        name: "login",
        required: true,
        pattern: "[A-Za-z0-9._\\-]{3,32}",
        autocomplete: "username",
        autocapitalize: "off",
      }),
      way === "recover" &&
        field(t("recoveryCode"), { name: "code", required: true, autocomplete: "off" }),
      field(t(way === "signIn" ? "password" : "newPassword"), {
        name: "password",
        type: "password",
        required: true,
        minlength: 8,
        maxlength: 128,
        autocomplete: way === "signIn" ? "current-password" : "new-password",
      }),
    ),
  ];

  load();
  sessionEvents.addEventListener("change", load, { signal });
  return () =>
    panel(
      t("account"),
      "key",
      h("p", {}, login ? t("signedInAs", { login }) : t("guestNote")),
      recoveryCode &&
        h(
          "div.callout",
          { role: "status" },
          h("small", {}, t("keepRecoveryCode")),
          h("b", {}, recoveryCode),
        ),
      !login && signingIn(),
      session() &&
        h(
          "div.row",
          {},
          login && button(t("signOut"), () => leave("signOut")),
          button(t(isDownloading ? "gatheringMyData" : "myData"), saveMyData, {
            class: "plain",
            key: "myData",
          }),
          button(t("deleteMe"), () => confirmThen(t("deleteMeQuestion"), () => leave("deleteMe")), {
            class: "plain",
          }),
        ),
    );
}
