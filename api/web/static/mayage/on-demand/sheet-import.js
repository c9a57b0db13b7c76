// A sheet is read and previewed, and only then kept as a pack or opened in the editor.

import { randomHex } from "../../fairness/bytes.js";
import { query } from "../../net/api.js";
import { DOWNLOAD } from "../../net/documents.js";
import { h, redraw } from "../../ui/dom.js";
import { showNotice } from "../../ui/notices.js";
import { button, choice, field, form, panel, save, toggle } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { editNew } from "./editor/work.js";
import { isSameName, LANGUAGES, LONGEST_NAME, loadWorldNames, unusedName } from "./pack-names.js";
import { readSheet, refuseIfTooLarge, savePack } from "./pack-requests.js";
import { cardPreview, remarkPanel } from "./sheet-reading.js";
import { t } from "./sheet-words.js";

const CARDS_AT_ONCE = 24;

/** @param {import("./pack-list.js").PackList} list */
export function sheetImport(list) {
  /** @type {{file: Blob, name: string, commandId: string, layout?: string} | null} */
  let sheet = null;
  /** @type {{problems?: Remark[], warnings?: Remark[], draft?: Draft}} */
  let reading = {};
  // Until a language is chosen, a workbook that was downloaded keeps its own.
  const options = { onlyMyCards: false, language: "", defaultLanguage: language() };
  let pasted = "";
  let shown = CARDS_AT_ONCE;
  let previews = 0;
  let isReading = false;

  /** @param {{target: HTMLInputElement}} event */
  async function pick({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    await read(file, file.name.replace(/\.\w+$/, "").slice(0, LONGEST_NAME)).finally(() => {
      target.value = ""; // so that the same file can be picked again, once it is mended
    });
  }

  /** @param {Blob} content @param {string} name */
  async function read(content, name) {
    sheet = null;
    await preview();
    await refuseIfTooLarge(content);
    // A copy, as a browser cannot read a file again once it has changed on the disk.
    sheet = { file: new Blob([await content.arrayBuffer()]), name, commandId: randomHex() };
    await preview();
    scrollToReading();
  }

  async function preview() {
    const turn = ++previews;
    reading = {};
    shown = CARDS_AT_ONCE;
    isReading = Boolean(sheet);
    redraw();
    if (!sheet) return;
    const { file, layout } = sheet;
    const how = { ...options, onlyMyCards: String(options.onlyMyCards), ...(layout && { layout }) };
    try {
      const [answer] = await Promise.all([readSheet(file, how), loadWorldNames()]);
      if (turn === previews) reading = answer;
    } finally {
      if (turn === previews) isReading = false;
    }
  }

  const namesake = () => list.packs.find((pack) => sheet && isSameName(pack.name, sheet.name));

  async function keep() {
    if (!sheet || !reading.draft) return;
    const kept = sheet;
    const key = namesake()?.key;
    const { name, commandId } = kept;
    // The list is read after a failure too: the pack may be kept, and only the answer lost.
    const { problems } = await savePack({ ...reading.draft, name }, { key, commandId }).finally(
      list.load,
    );
    if (!problems) showNotice(t(key ? "packReplaced" : "packKept"));
    if (sheet !== kept) return;
    if (problems) reading = { problems };
    sheet = null;
  }

  function sources() {
    const accept = ".csv,.tsv,.txt,.xlsx,.xls,.ods";
    /** @param {{target: HTMLTextAreaElement}} event */
    const oninput = ({ target }) => {
      pasted = target.value;
    };
    const readRows = () => read(new Blob([pasted]), unusedName(list.packs));
    const cardsLanguage = options.language || reading.draft?.language || options.defaultLanguage;
    return panel(
      t("writeCards"),
      "quill",
      h("p", {}, t("sheetAdvice")),
      h(
        "div.row",
        {},
        button(t("template"), downloadTemplate),
        h(
          "label.button.go.file",
          {},
          t("pickSheet"),
          h("input.visually-hidden", { type: "file", accept, onchange: pick }),
        ),
      ),
      h(
        "label.field",
        {},
        t("pasteRows"),
        h("textarea.pasted", { value: pasted, rows: 3, wrap: "off", oninput }),
      ),
      pasted.trim() !== "" && button(t("readRows"), readRows, { class: "go" }),
      choice(t("packLanguage"), LANGUAGES, cardsLanguage, (chosen) => {
        options.language = chosen;
        return preview();
      }),
      toggle(t("onlyMyCards"), options.onlyMyCards, (isOn) => {
        options.onlyMyCards = isOn;
        return preview();
      }),
    );
  }

  /** Rows are often copied without the one that names their columns. */
  function layoutQuestion() {
    const hasNoHeader = reading.problems?.some(
      ({ code, row }) => code === "MISSING_COLUMN" && !row,
    );
    if (!sheet || !(hasNoHeader || sheet.layout)) return null;
    /** @type {[string, string][]} */
    const layouts = [
      ["ANSWER_FIRST", t("answerFirst")],
      ["ANSWER_LAST", t("answerLast")],
    ];
    return panel(
      t("noHeader"),
      "quill",
      choice(t("whichLayout"), layouts, sheet.layout ?? "", (layout) => {
        if (sheet) sheet.layout = layout;
        return preview();
      }),
    );
  }

  /** @param {{name: string}} named @param {Draft} draft */
  function keepForm(named, draft) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      named.name = target.value;
    };
    const replaced = namesake();
    return [
      form(
        keep,
        t(replaced ? "replacePack" : "keepPack"),
        field(t("packName"), {
          value: named.name,
          required: true,
          maxlength: LONGEST_NAME,
          oninput,
        }),
        replaced && h("p", {}, t("willReplace", { name: replaced.name })),
      ),
      button(t("editFirst"), () => editNew({ ...draft, name: unusedName(list.packs, named.name) })),
    ];
  }

  function cardsPanel() {
    const { draft } = reading;
    if (!draft) return null;
    const previews = draft.cards.slice(0, shown).map((card) => cardPreview(card, draft));
    return panel(
      t("cardCount", { count: draft.cards.length }),
      "check",
      sheet && keepForm(sheet, draft),
      h("ul.previews", {}, previews),
      draft.cards.length > shown &&
        button(t("more"), () => {
          shown += CARDS_AT_ONCE * 4;
        }),
    );
  }

  function results() {
    const question = layoutQuestion();
    const isAsking = question && !sheet?.layout;
    return [
      h(
        "div.reading",
        { "aria-live": "polite" },
        question,
        isReading && h("p", {}, t("readingSheet")),
        !isAsking && remarkPanel(t("problems"), "no-entry", reading.problems),
        remarkPanel(t("warnings"), "bulb", reading.warnings),
      ),
      cardsPanel(),
    ];
  }

  return { sources, results };
}

async function downloadTemplate() {
  const document = `query ($language: String!) { packTemplate(language: $language) ${DOWNLOAD} }`;
  save((await query(document, { language: language() })).packTemplate);
}

/** On a phone it lies below the fold, where nothing would seem to have happened. */
function scrollToReading() {
  redraw();
  queueMicrotask(() => document.querySelector(".reading")?.scrollIntoView());
}
