// The fields of the account's forms. The server checks them, and its reasons are in both languages.

import { h } from "../../ui/dom.js";
import { field } from "../../ui/widgets.js";
import { t } from "./words.js";

const AS_TYPED = { required: true, autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
const SECRET = { required: true, type: "password" };

export const loginField = () =>
  field(t("login"), { ...AS_TYPED, name: "login", autocomplete: "username" });

export const codeField = () =>
  field(t("recoveryCode"), { ...AS_TYPED, name: "code", autocomplete: "off" });

export const passwordField = () =>
  field(t("password"), { ...SECRET, name: "password", autocomplete: "current-password" });

export const newPasswordField = () =>
  field(t("newPassword"), { ...SECRET, name: "newPassword", autocomplete: "new-password" });

/** What cannot be undone asks for a word, which no stray tap gives. @param {string} word */
export const wordField = (word) =>
  field(t("typeWord", { word }), { ...AS_TYPED, name: "word", autocomplete: "off" });

/** @param {string} label */
export const consentBox = (label) =>
  h("label.toggle", {}, h("input", { type: "checkbox", name: "consent" }), label);
