// The viewer's classes, or the way to a login.

import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art, loading, panel } from "../../ui/widgets.js";
import { accountPanel } from "../account/panel.js";
import { viewersData } from "./requests.js";
import { t } from "./words.js";

const MY_CLASSES = "{ myAccount { login } myClasses { id name isMine pupils { picture } } }";
const PICTURES_SHOWN = 6;

/** @param {AbortSignal} signal */
export async function classListPage(signal) {
  const data = await viewersData(MY_CLASSES, () => ({}), signal);
  // It stays once they have registered, as it then shows their recovery code.
  const account = data.answer?.myAccount?.login ? null : await accountPanel(signal);

  function content() {
    if (!data.answer) return null;
    return data.answer.myAccount?.login ? classes(data.answer.myClasses) : introduction(!account);
  }

  return () =>
    data.answer || account
      ? h(
          "div.home.classes",
          {},
          h("h1", {}, t("myClasses")),
          h("div.columns", {}, content(), account?.()),
        )
      : loading();
}

/** @param {boolean} needsLink To the profile, where one signs in. */
function introduction(needsLink) {
  const steps = /** @type {const} */ (["intro.list", "intro.code", "intro.progress"]);
  return panel(
    t("introTitle"),
    "people",
    h(
      "ol.class-steps",
      {},
      steps.map((step) => h("li", {}, t(step))),
    ),
    h("p.callout.warning", {}, t("loginNeeded")),
    needsLink && link("button go", "/me", art("key"), t("profile")),
  );
}

/** @param {SchoolClass[]} taught */
function classes(taught) {
  return h(
    "section.panel",
    {},
    taught.length ? h("ul.entries", {}, taught.map(entry)) : h("p", {}, t("noClassYet")),
    link("button go big", "/classes/new", art("plus"), t("newClass")),
  );
}

/** @param {SchoolClass} taught */
function entry({ id, name, isMine, pupils }) {
  const pictures = pupils.slice(0, PICTURES_SHOWN).map((pupil) => pupil.picture);
  return h(
    "li",
    { key: id },
    link(
      "entry",
      `/classes/${id}`,
      h("span", {}, h("b", {}, name), h("span", { "aria-hidden": "true" }, pictures.join(" "))),
      !isMine && h("span.tag", {}, t("shared")),
      h("span.tag", {}, t("pupilCount", { count: pupils.length })),
    ),
  );
}
