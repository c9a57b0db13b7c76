// Taking one's data, and leaving. The profile offers these, and so does a banned player's page.

import { REFUSAL } from "../../net/documents.js";
import { download, post } from "../../net/http.js";
import { session, setSession } from "../../net/session.js";
import { h } from "../../ui/dom.js";
import { showNotice } from "../../ui/notices.js";
import { button, form, saveAs } from "../../ui/widgets.js";
import { eraseDeviceData } from "./device-data.js";
import { wordField } from "./fields.js";
import { t } from "./words.js";

let isLeaving = false;

/** @param {"signOut" | "deleteMe"} name @param {boolean} isForGood Whether to erase what this browser keeps for them. */
export async function leave(name, isForGood) {
  if (isLeaving) return;
  isLeaving = true;
  const gone = isForGood && session()?.player.id;
  try {
    await post(`mutation { result: ${name} { ${REFUSAL} } }`, {}, session()?.token);
  } finally {
    isLeaving = false;
  }
  if (gone) eraseDeviceData(gone);
  setSession(null);
  showNotice(t(`done.${name}`));
}

/** Proceeds only once a word has been typed. @param {string} label @param {() => unknown} proceed */
export function finalForm(label, proceed) {
  const word = t("eraseWord");
  const submit = (/** @type {Record<string, string>} */ values) =>
    values.word.trim().toUpperCase() === word ? proceed() : showNotice(t("wrongWord", { word }));
  return h("div.final", {}, form(submit, label, wordField(word)));
}

export function myDataButton() {
  let isDownloading = false;

  async function save() {
    if (isDownloading) return;
    isDownloading = true;
    try {
      saveAs("tablee-my-data.json", await download("/games/my-data.json", session()?.token));
    } finally {
      isDownloading = false;
    }
  }

  return () =>
    button(t(isDownloading ? "gatheringMyData" : "myData"), save, {
      class: "plain",
      key: "myData",
    });
}
