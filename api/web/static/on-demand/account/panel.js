// The profile's account panel: a login, to keep one's games on another device; and one's own data.

import { ensureSignedIn, session, sessionEvents } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { showNotice } from "../../ui/notices.js";
import { site } from "../../ui/site.js";
import { isStorageShortLived } from "../../ui/storage.js";
import { button, choice, form, panel } from "../../ui/widgets.js";
import { appTokens } from "./apps.js";
import { eraseDeviceData } from "./device-data.js";
import * as fields from "./fields.js";
import { finalForm, leave, myDataButton } from "./leaving.js";
import { recoveryCode, reveal } from "./recovery-code.js";
import * as requests from "./requests.js";
import { accountStatus } from "./status.js";
import { t } from "./words.js";

const WAYS_IN = /** @type {const} */ (["register", "signIn", "recover"]);

/** @typedef {Record<string, string>} Values */
/** @typedef {"changePassword" | "renewCode" | "signOut" | "deleteMe"} Step */

/** @param {AbortSignal} signal */
export async function accountPanel(signal) {
  const status = await accountStatus(signal);
  const apps = appTokens(signal);
  const code = recoveryCode(signal);
  const myData = myDataButton();
  const mayRegister = !site.isPrivate || requests.invitation() !== "";
  /** @type {(typeof WAYS_IN)[number]} */
  let way = mayRegister ? "register" : "signIn";
  /** A form that has the panel to itself. @type {Step | null} */
  let step = null;
  let player = session()?.player.id;

  const open = (/** @type {Step | null} */ next) => () => {
    step = next;
  };

  function forgetTheLastPerson() {
    if (player !== session()?.player.id) step = null;
    player = session()?.player.id;
  }

  /** @param {() => Promise<string>} getCode */
  async function showNewCode(getCode) {
    try {
      await code.obtain(getCode);
      step = null;
    } catch (error) {
      if (!(error instanceof requests.OutcomeUnknown)) throw error;
      showNotice(t("outcomeUnknown"));
    }
    await status.refresh();
  }

  /** @param {Values} values */
  async function register({ login, newPassword }) {
    await ensureSignedIn();
    await showNewCode(() => requests.register(login, newPassword));
  }

  /** @param {Values} values */
  async function signIn({ login, password, newPassword, code: typedCode, consent }) {
    const isRecovery = way === "recover";
    await status.refresh(); // the guest may have played in another tab
    if (status.isGuestWithGames() && !consent) return showNotice(t("consentFirst"));
    const guest = status.isGuestWithGames() && player;
    if (isRecovery) await showNewCode(() => requests.recover(login, typedCode, newPassword));
    else await requests.signIn(login, password);
    if (guest && guest !== session()?.player.id) eraseDeviceData(guest);
    await status.refresh(); // until then the form is on screen, and must not be sent again
  }

  function keepGuest() {
    step = null;
    way = "register";
  }

  /** @param {"loseBySigningIn" | "loseBySigningOut"} why */
  const guestWarning = (why) => [
    h("p.callout.warning", {}, t(why, { name: session()?.player.name ?? "" })),
    mayRegister && button(t("keepGuest"), keepGuest, { icon: "key", class: "sunny" }),
  ];

  function waysIn() {
    const isLosing = status.isGuestWithGames() && way !== "register";
    const inputs = [
      fields.loginField(),
      way === "recover" && fields.codeField(),
      way === "signIn" ? fields.passwordField() : fields.newPasswordField(),
      isLosing && fields.consentBox(t("consent")),
    ];
    return [
      h("p", {}, t(site.isPrivate ? (mayRegister ? "invited" : "byInvitation") : "guestNote")),
      status.isGuestWithGames() &&
        isStorageShortLived() &&
        h("p.callout.warning", { key: "week" }, t("forgottenInAWeek")),
      choice(
        t("iWant"),
        WAYS_IN.slice(mayRegister ? 0 : 1).map((each) => [each, t(`account.${each}`)]),
        way,
        (each) => {
          way = each;
        },
      ),
      isLosing && guestWarning("loseBySigningIn"),
      form(way === "register" ? register : signIn, t(`account.${way}`), inputs),
    ];
  }

  /** @param {string} login */
  const signedIn = (login) => [
    h("p.login", {}, t("signedInAs", { login })),
    code.isUnnoted() && h("p.callout.warning", {}, t("codeUnnoted")),
    button(t("renewCode"), open("renewCode"), { class: code.isUnnoted() && "sunny" }),
    button(t("changePassword"), open("changePassword")),
    button(t("signOut"), () => leave("signOut", false), { "data-next": true }),
    apps(),
  ];

  /** @type {Record<Step, (login: string) => View>} */
  const STEPS = {
    changePassword: (login) => [
      h("p", {}, t("changePasswordNote")),
      form(
        ({ password, newPassword }) =>
          showNewCode(() => requests.changePassword(login, password, newPassword)),
        t("changePassword"),
        fields.passwordField(),
        fields.newPasswordField(),
      ),
    ],
    renewCode: () => [
      h("p", {}, t("renewCodeNote")),
      form(
        ({ password }) => showNewCode(() => requests.renewCode(password)),
        t("renewCode"),
        fields.passwordField(),
      ),
    ],
    signOut: () => [
      guestWarning("loseBySigningOut"),
      finalForm(t("confirm.signOut"), () => leave("signOut", true)),
    ],
    deleteMe: (login) => [
      h(
        "p.callout.warning",
        {},
        t("deleteMeNote", { name: login || session()?.player.name || "" }),
      ),
      finalForm(t("confirm.deleteMe"), () => leave("deleteMe", true)),
    ],
  };

  async function signOutGuest() {
    await status.refresh();
    if (status.isGuestWithGames()) step = "signOut";
    else await leave("signOut", false);
  }

  function content() {
    const login = status.login();
    if (step) {
      const cancel = button(t("cancel"), open(null), { "data-next": true });
      return h("div.form", { key: step, created: reveal }, STEPS[step](login ?? ""), cancel);
    }
    // The key empties the fields for the next person.
    return h(
      "div.form",
      { key: login },
      login ? signedIn(login) : waysIn(),
      session() &&
        h(
          "div.row",
          {},
          !login && button(t("signOut"), signOutGuest, { class: "plain" }),
          myData(),
          button(t("deleteMe"), open("deleteMe"), { class: "plain" }),
        ),
    );
  }

  sessionEvents.addEventListener("change", forgetTheLastPerson, { signal });
  return () => panel(t("account"), "key", code.view() ?? content());
}
