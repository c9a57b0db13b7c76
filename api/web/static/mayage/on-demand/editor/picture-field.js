// A place for a picture and its description, on a question or a choice.

import { Refused } from "../../../net/http.js";
import { h, redraw } from "../../../ui/dom.js";
import { refusalMessage } from "../../../ui/notices.js";
import { button, field } from "../../../ui/widgets.js";
import { uploadPicture } from "../pack-requests.js";
import { thumbnail } from "../sheet-reading.js";
import { problemLine } from "./remarks.js";
import { t } from "./words.js";

// With this list, an iPhone converts its photos from HEIC.
const KINDS = "image/png,image/jpeg,image/webp";
const LONGEST_DESCRIPTION = 200;

/**
 * @param {() => DraftPicture | null} read @param {(picture: DraftPicture | null) => void} write
 * @returns {(of: string) => View} `of` names the question or the choice, for screen readers.
 */
export function pictureField(read, write) {
  let isSending = false;
  let isNew = false;
  /** @type {{name: string, refusal: Refusal} | null} */
  let refused = null;

  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (!file || isSending) return;
    isSending = true;
    refused = null;
    redraw();
    try {
      const id = await uploadPicture(file);
      write({ id, description: read()?.description ?? "" });
      // Unless the teacher has gone on to type elsewhere, the description is next.
      isNew = document.activeElement === target || document.activeElement === document.body;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refused = { name: file.name, refusal: error.refusal };
    } finally {
      isSending = false;
      target.value = ""; // so that the same file can be picked again
    }
  }

  /** @param {string} label @param {string} of @param {string} [capture] */
  function picker(label, of, capture) {
    const props = {
      type: "file",
      accept: KINDS,
      capture,
      "aria-label": `${label}, ${of}`,
      onchange,
      onclick: (/** @type {Event} */ event) => isSending && event.preventDefault(),
    };
    return h(
      "label.button.plain.file",
      { key: capture, class: capture && "camera" },
      label,
      h("input.visually-hidden", props),
    );
  }

  /** @param {DraftPicture} picture @param {string} of */
  function described(picture, of) {
    return h(
      "div.described-picture",
      { key: picture.id },
      thumbnail(picture),
      field(t("describePicture"), {
        value: picture.description,
        maxlength: LONGEST_DESCRIPTION,
        "aria-label": `${t("describePicture")}, ${of}`,
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          write({ id: picture.id, description: target.value }),
        created(/** @type {HTMLElement} */ input) {
          if (isNew) input.focus();
          isNew = false;
        },
      }),
    );
  }

  return (of) => {
    const picture = read();
    const remove = { class: "plain", "aria-label": `${t("removePicture")}, ${of}` };
    return h(
      "div.picture-field",
      {},
      picture && described(picture, of),
      h(
        "div.tools",
        {},
        picker(t(picture ? "replacePicture" : "addPicture"), of),
        picker(t("takePhoto"), of, "environment"),
        picture && button(t("removePicture"), () => write(null), remove),
      ),
      h(
        "div",
        { role: "status" },
        isSending && h("p.sending", {}, t("sendingPicture")),
        refused &&
          problemLine(
            t("pictureRefused", { name: refused.name, why: refusalMessage(refused.refusal) }),
          ),
      ),
    );
  };
}
