// Takes a pasted list or a file, and lets the teacher correct what was understood of it.

import { query } from "../../net/api.js";
import { h, redraw } from "../../ui/dom.js";
import { showNotice } from "../../ui/notices.js";
import { art, button } from "../../ui/widgets.js";
import { focus, onValue } from "./parts.js";
import { fullName, send } from "./requests.js";
import { t } from "./words.js";

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_ROWS = 120;
const LIST = `... on PupilList {
  pupils { firstName lastName } ignoredRows ignoredSheets lastNameFirst
}`;
const KEPT_NAMES = `query ($pupils: [String!]!, $classId: ID) {
  pupilNames(pupils: $pupils, classId: $classId) { name isTaken }
}`;

/** @typedef {ListedPupil & {key: number, name?: string, isTaken?: boolean}} Row */

/** @param {string | null} classId The class that the pupils will join, if it exists. */
export function listEditor(classId) {
  let text = "";
  /** @type {{text?: string, file?: string}} */
  let source = {};
  /** @type {PupilList | null} */
  let list = null;
  /** @type {Row[]} */
  let rows = [];
  let keys = 0;
  let checks = 0;

  const named = () => rows.filter((row) => row.firstName.trim());

  /** @param {typeof source} given @param {boolean} [lastNameFirst] */
  async function read(given, lastNameFirst) {
    /** @type {PupilList} */
    const found = await send("readPupilList", "PupilListInput", { ...given, lastNameFirst }, LIST);
    [source, list] = [given, found];
    rows = found.pupils.map((pupil) => ({ ...pupil, key: keys++ }));
    await check();
  }

  async function check() {
    const [mine, asked] = [++checks, named()];
    const { pupilNames } = await query(KEPT_NAMES, { pupils: asked.map(fullName), classId });
    if (mine !== checks) return;
    for (const row of rows)
      Object.assign(row, pupilNames[asked.indexOf(row)] ?? { name: "", isTaken: false });
    redraw();
  }

  /** @param {Event} event */
  async function upload(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (!file) return;
    const content = file.size <= MAX_FILE_BYTES ? await inBase64(file) : null;
    input.value = ""; // so that the same file can be chosen again once it is mended
    return content === null ? showNotice(t("fileTooLarge")) : read({ file: content });
  }

  const entryView = () => [
    h(
      "label.field",
      {},
      t("pasteLabel"),
      h("textarea", {
        rows: 10,
        value: text,
        placeholder: t("pasteExample"),
        spellcheck: "false",
        autocomplete: "off",
        oninput: onValue((value) => {
          text = value;
        }),
      }),
    ),
    h(
      "div.row",
      {},
      button(t("readList"), () => read({ text }), { class: "go", disabled: !text.trim() }),
      h(
        "label.button.file",
        {},
        art("book"),
        t("chooseFile"),
        h("input.visually-hidden", {
          type: "file",
          accept: ".csv,.tsv,.txt,.xlsx,.ods,.xls",
          onchange: upload,
        }),
      ),
    ),
    h("p.quiet", {}, t("namesKept")),
  ];

  /** @param {Row} row @param {keyof ListedPupil} part @param {number} number */
  const input = (row, part, number) =>
    h("input", {
      key: part,
      value: row[part],
      maxlength: 40,
      autocomplete: "off",
      spellcheck: "false",
      placeholder: t(part),
      "aria-label": `${t(part)} ${number}`,
      oninput: onValue((value) => {
        row[part] = value;
      }),
      onchange: check,
    });

  /** @param {Row} row @param {number} index */
  function rowView(row, index) {
    const name = `${row.firstName} ${row.lastName}`.trim() || index + 1;
    const swap = () => {
      [row.firstName, row.lastName] = [row.lastName, row.firstName];
      return check();
    };
    const remove = () => {
      rows = rows.filter((other) => other !== row);
      return check();
    };
    return h(
      "li",
      { key: row.key, class: row.isTaken && "taken" },
      input(row, "firstName", index + 1),
      button("⇄", swap, { "aria-label": t("swapOne", { name }), class: "plain" }),
      input(row, "lastName", index + 1),
      h("p", {}, "→ ", h("b", {}, row.name), row.isTaken && h("small", {}, t("nameTaken"))),
      button("✕", remove, { "aria-label": t("leaveOut", { name }), class: "plain" }),
    );
  }

  /** @param {PupilList} found */
  const previewView = ({ lastNameFirst, ignoredRows, ignoredSheets }) => [
    h("h2", { tabindex: -1, created: focus }, t("checkNames", { count: named().length })),
    h("p.quiet", {}, t("previewKey")),
    lastNameFirst !== null &&
      h(
        "div.callout.warning.reminder",
        {},
        h("p", {}, t("orderInDoubt")),
        button(t("swapAll"), () => read(source, !lastNameFirst), { icon: "turn" }),
      ),
    h(
      "div.list-titles",
      { "aria-hidden": "true" },
      [t("firstName"), t("lastName"), t("keptAs")].map((title) => h("b", {}, title)),
    ),
    h("ol.list-preview", {}, rows.map(rowView)),
    ignoredRows.length > 0 && h("p.quiet", {}, t("ignoredRows", { rows: quoted(ignoredRows) })),
    ignoredSheets.length > 0 &&
      h("p.callout.warning", {}, t("ignoredSheets", { sheets: quoted(ignoredSheets) })),
    h(
      "div.row",
      {},
      button(t("addRow"), () => rows.push({ firstName: "", lastName: "", key: keys++ }), {
        icon: "plus",
        disabled: rows.length >= MAX_ROWS,
      }),
      button(t("otherList"), forget, { class: "plain" }),
    ),
  ];

  function forget() {
    list = null;
  }

  return {
    view: () => h("div.form", { key: Boolean(list) }, list ? previewView(list) : entryView()),
    /** Null until a list has been read. */
    pupils: () => list && named().map(fullName),
  };
}

/** @param {string[]} texts */
const quoted = (texts) => texts.map((text) => t("quoted", { text })).join(", ");

/** @param {Blob} file @returns {Promise<string>} */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
