// A teacher's own cards: a sheet is checked and previewed, and only then kept.

import { query, request } from "../../../net/api.js";
import { DOWNLOAD, REFUSAL } from "../../../net/documents.js";
import { confirmThen } from "../../../ui/dialog.js";
import { h, redraw } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { showNotice } from "../../../ui/notices.js";
import { art, button, choice, field, form, panel, save, toggle } from "../../../ui/widgets.js";
import { has, language } from "../../../words/index.js";
import { readPacks } from "../../options.js";
import { pictureOf } from "../../worlds.js";
import { MESSAGES, t } from "../sheet-words.js";

const LARGEST_FILE = 2 * 1024 * 1024;
const CARDS_AT_ONCE = 24;
const CONTENTS = "decks { key name own } cards { deck prompt answers choices }";
const OR_WHY_NOT = `... on SheetProblems { problems { row code message } } ${REFUSAL}`;

/**
 * @typedef {{row: number | null, code: string, message: string}} Problem
 * @typedef {{deck: string, prompt: string, answers: string[], choices: string[]}} Written
 * @typedef {{problems?: Problem[], cards?: Written[], decks?: {key: string, name: string | null, own: number}[]}} Reading
 */

export function page() {
  /** @type {{file: string, name: string} | null} */
  let sheet = null;
  /** @type {Reading} */
  let reading = {};
  /** @type {Pack[]} */
  let packs = [];
  const options = { onlyMyCards: false, language: language() };
  let shown = CARDS_AT_ONCE;
  let isKeeping = false;

  async function loadPacks() {
    packs = (await readPacks()).filter((pack) => pack.uploadedAt);
    redraw();
  }

  /** @param {{target: HTMLInputElement}} event */
  async function pick({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    sheet =
      file.size > LARGEST_FILE
        ? null
        : { file: await base64Of(file), name: file.name.replace(/\.\w+$/, "").slice(0, 80) };
    target.value = ""; // so that the same file can be picked again, once it is mended
    reading = sheet ? {} : { problems: [{ row: null, code: "TOO_LARGE", message: "" }] };
    await preview();
    showReading();
  }

  async function preview() {
    if (!sheet) return;
    const document = `query ($input: PackInput!) { result: packPreview(input: $input) { ... on PackPreview { ${CONTENTS} } ${OR_WHY_NOT} } }`;
    reading = await request(document, { input: { file: sheet.file, ...options } });
    shown = CARDS_AT_ONCE;
  }

  async function keep() {
    if (isKeeping) return;
    isKeeping = true;
    try {
      reading = await request(
        `mutation ($input: PackInput!) { result: uploadPack(input: $input) { ${OR_WHY_NOT} } }`,
        { input: { ...sheet, ...options } },
      );
    } finally {
      isKeeping = false;
    }
    sheet = null;
    if (!reading.problems) showNotice(t("packKept"));
    await loadPacks();
  }

  /** @param {Pack} pack */
  function packRow({ key, name }) {
    const look = async () => {
      sheet = null;
      reading =
        (await query(`query ($key: String!) { pack(key: $key) { ${CONTENTS} } }`, { key })).pack ??
        {};
      showReading();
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

  async function template() {
    save(
      (
        await query(
          `query ($language: String!) { packTemplate(language: $language) ${DOWNLOAD} }`,
          { language: language() },
        )
      ).packTemplate,
    );
  }

  loadPacks();
  return () => {
    const { problems, cards, decks = [] } = reading;
    const rename = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      if (sheet) sheet.name = target.value;
    };
    return h(
      "div.home",
      {},
      h("h1", {}, t("teachers")),
      h(
        "div.columns",
        {},
        panel(
          t("writeCards"),
          "quill",
          h("p", {}, t("sheetAdvice")),
          h(
            "div.row",
            {},
            button(t("template"), template),
            h(
              "label.button.go.file",
              {},
              t("pickSheet"),
              h("input.visually-hidden", { type: "file", accept: ".csv,.xlsx", onchange: pick }),
            ),
          ),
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
        ),
        panel(
          t("myPacks"),
          "suitcase",
          packs.length ? h("ul.entries", {}, packs.map(packRow)) : h("p.quiet", {}, t("noPacks")),
        ),
      ),
      h(
        "div.reading",
        { "aria-live": "polite" },
        problems && panel(t("problems"), "no-entry", h("ul.entries", {}, problems.map(problemRow))),
      ),
      cards &&
        panel(
          t("cardCount", { count: cards.length }),
          "check",
          sheet &&
            form(
              keep,
              t("keepPack"),
              field(t("packName"), {
                value: sheet.name,
                required: true,
                maxlength: 80,
                oninput: rename,
              }),
            ),
          h(
            "ul.previews",
            {},
            cards
              .slice(0, shown)
              .map((card) => cardPreview(card, decks.find((deck) => deck.key === card.deck)?.name)),
          ),
          cards.length > shown &&
            button(t("more"), () => {
              shown += CARDS_AT_ONCE * 4;
            }),
        ),
    );
  };
}

/** On a phone it lies below the fold, where nothing would seem to have happened. */
function showReading() {
  redraw();
  queueMicrotask(() => document.querySelector(".reading")?.scrollIntoView());
}

/** The server's own words are in English, and quote the cell. @param {Problem} problem */
function problemRow({ row, code, message }) {
  const key = `problem.${code}`;
  return h(
    "li.entry",
    {},
    h("span.tag", {}, row ? t("row", { row }) : t("wholeFile")),
    h("span", {}, has(MESSAGES, key) && h("b", {}, t(key)), h("small", { lang: "en" }, message)),
  );
}

/** @param {Written} card @param {string | null} [world] */
function cardPreview({ deck, prompt, answers, choices }, world) {
  const wrong = choices.filter((text) => !answers.includes(text));
  return h(
    "li.card",
    { class: `world-${deck}` },
    h("header", {}, art(pictureOf(deck)), h("b", {}, world ?? t("umbrellaCard"))),
    h("p.prompt", {}, prompt),
    h(
      "div.row",
      {},
      answers.map((text) => h("span.tag.own", {}, art("check", "", t("right")), text)),
      wrong.map((text) => h("span.tag", {}, text)),
    ),
  );
}

/** @param {File} file */
async function base64Of(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
