// A teacher's own cards: a sheet is checked and previewed, and only then kept.

import { query, request } from "../../../net/api.js";
import { DOWNLOAD, REFUSAL } from "../../../net/documents.js";
import { confirmThen } from "../../../ui/dialog.js";
import { h, redraw } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { showNotice } from "../../../ui/notices.js";
import { button, choice, field, form, panel, save, toggle } from "../../../ui/widgets.js";
import { language } from "../../../words/index.js";
import { readPacks } from "../../options.js";
import { asWritten, CONTENTS, cardPreview, PROBLEMS, remarkPanel } from "../sheet-reading.js";
import { MESSAGES, t } from "../sheet-words.js";

const LARGEST_FILE = 2 * 1024 * 1024;
const LONGEST_NAME = 80;
const CARDS_AT_ONCE = 24;
const OR_WHY_NOT = `${PROBLEMS} ${REFUSAL}`;
const PREVIEW = `query ($input: PackInput!) {
  result: packPreview(input: $input) { ... on PackPreview { ${CONTENTS} } ${OR_WHY_NOT} }
}`;
const UPLOAD = `mutation ($input: PackInput!) { result: uploadPack(input: $input) { ${OR_WHY_NOT} } }`;
const REPLACE = `mutation ($key: String!, $input: PackInput!) {
  result: replacePack(key: $key, input: $input) { ${OR_WHY_NOT} }
}`;

/** @typedef {import("../sheet-reading.js").Reading} Reading */

export function page() {
  /** @type {{file: string, name: string, layout?: string} | null} */
  let sheet = null;
  /** @type {Reading} */
  let reading = {};
  /** @type {Pack[]} */
  let packs = [];
  const options = { onlyMyCards: false, language: language() };
  let pasted = "";
  let shown = CARDS_AT_ONCE;
  let previews = 0;
  let isReading = false;
  let isKeeping = false;

  async function loadPacks() {
    packs = (await readPacks()).filter((pack) => pack.uploadedAt);
    redraw();
  }

  /** @param {Reading} next */
  function show(next) {
    reading = { ...next, cards: next.cards && asWritten(next.cards) };
    shown = CARDS_AT_ONCE;
  }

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
    const [en, fr] = MESSAGES.tooLarge;
    sheet = content.size > LARGEST_FILE ? null : { file: await base64Of(content), name };
    show(sheet ? {} : { problems: [{ row: null, code: "TOO_LARGE", en, fr }] });
    await preview();
    scrollToReading();
  }

  async function preview() {
    const turn = ++previews;
    isReading = Boolean(sheet);
    if (!sheet) return;
    redraw();
    try {
      const { file, layout } = sheet;
      const answer = await request(PREVIEW, { input: { file, layout, ...options } });
      if (turn === previews) show(answer);
    } finally {
      if (turn === previews) isReading = false;
    }
  }

  const namesake = () => packs.find((pack) => sheet && isSameName(pack.name, sheet.name));

  async function keep() {
    if (isKeeping) return;
    isKeeping = true;
    const key = namesake()?.key;
    try {
      show(await request(key ? REPLACE : UPLOAD, { key, input: { ...sheet, ...options } }));
    } finally {
      isKeeping = false;
      loadPacks(); // also after a failure: the pack may be kept, and only the answer lost
    }
    sheet = null;
    if (!reading.problems) showNotice(t(key ? "packReplaced" : "packKept"));
  }

  /** @param {Pack} pack */
  function packRow({ key, name }) {
    const look = async () => {
      sheet = null;
      await preview();
      const document = `query ($key: String!) { pack(key: $key) { ${CONTENTS} } }`;
      show((await query(document, { key })).pack ?? {});
      scrollToReading();
    };
    const remove = () =>
      request(`mutation ($key: String!) { result: deletePack(key: $key) { ${REFUSAL} } }`, {
        key,
      }).then(loadPacks);
    return h(
      "li.entry.row",
      { key },
      h("b", {}, name),
      link("button go", `/new/mayage?pack=${encodeURIComponent(key)}`, t("playPack")),
      button(t("seeCards"), look),
      button(t("delete"), () => confirmThen(t("deletePackQuestion", { name }), remove), {
        class: "plain",
      }),
    );
  }

  function sources() {
    const accept = ".csv,.tsv,.txt,.xlsx,.xls,.ods";
    /** @param {{target: HTMLTextAreaElement}} event */
    const oninput = ({ target }) => {
      pasted = target.value;
    };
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
      pasted.trim() !== "" &&
        button(t("readRows"), () => read(new Blob([pasted]), unusedName(packs)), { class: "go" }),
      choice(
        t("packLanguage"),
        [
          ["fr", "Français"],
          ["en", "English"],
        ],
        options.language,
        (chosen) => {
          options.language = chosen;
          return preview();
        },
      ),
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

  function keepForm() {
    const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      if (sheet) sheet.name = target.value;
    };
    const replaced = namesake();
    return form(
      keep,
      t(replaced ? "replacePack" : "keepPack"),
      field(t("packName"), {
        value: sheet?.name,
        required: true,
        maxlength: LONGEST_NAME,
        oninput: rename,
      }),
      replaced && h("p", {}, t("willReplace", { name: replaced.name })),
    );
  }

  function cardsPanel() {
    const { cards, decks = [] } = reading;
    if (!cards) return null;
    const previews = cards.slice(0, shown).map((card) => cardPreview(card, decks));
    return panel(
      t("cardCount", { count: cards.length }),
      "check",
      sheet && keepForm(),
      h("ul.previews", {}, previews),
      cards.length > shown &&
        button(t("more"), () => {
          shown += CARDS_AT_ONCE * 4;
        }),
    );
  }

  loadPacks();
  return () => {
    const question = layoutQuestion();
    const isAsking = question && !sheet?.layout;
    return h(
      "div.home",
      {},
      h("h1", {}, t("teachers")),
      h(
        "div.columns",
        {},
        sources(),
        panel(
          t("myPacks"),
          "suitcase",
          packs.length ? h("ul.entries", {}, packs.map(packRow)) : h("p.quiet", {}, t("noPacks")),
        ),
      ),
      h(
        "div.reading",
        { "aria-live": "polite" },
        question,
        isReading && h("p", {}, t("readingSheet")),
        !isAsking && remarkPanel(t("problems"), "no-entry", reading.problems),
        remarkPanel(t("warnings"), "bulb", reading.warnings),
      ),
      cardsPanel(),
    );
  };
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

/** @param {string} one @param {string} other */
function isSameName(one, other) {
  const plain = (/** @type {string} */ name) =>
    name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return plain(one) === plain(other);
}

/** Pasted rows have no name, and must not replace a pack by chance. @param {Pack[]} packs */
function unusedName(packs) {
  for (let number = 1; ; number++) {
    const name = t("pastedName", { number });
    if (!packs.some((pack) => isSameName(pack.name, name))) return name;
  }
}

/** @param {Blob} content */
async function base64Of(content) {
  const bytes = new Uint8Array(await content.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
