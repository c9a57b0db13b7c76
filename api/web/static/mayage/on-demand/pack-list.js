// A teacher's packs, and the work on them that is not saved yet.

import { randomHex } from "../../fairness/bytes.js";
import { session } from "../../net/session.js";
import { confirmThen } from "../../ui/dialog.js";
import { h, redraw } from "../../ui/dom.js";
import { go, link } from "../../ui/navigation.js";
import { button, panel } from "../../ui/widgets.js";
import { DraftSlot, editorAddress, unsavedWork } from "./editor/storage.js";
import { deletePack, downloadSheet, readPacks } from "./pack-requests.js";
import { offerLink } from "./sharing.js";
import { t } from "./sheet-words.js";

/** @param {string} key */
export const playLink = (key) =>
  link("button go", `/new/mayage?pack=${encodeURIComponent(key)}`, t("playPack"));

/** @param {string} key @param {string} name */
export const packActions = (key, name) => [
  button(t("downloadPack"), () => downloadSheet(key, name), { class: "plain" }),
  button(t("sharePack"), () => offerLink(key, name), { class: "plain" }),
];

export class PackList {
  /** @type {Pack[]} */
  packs = [];
  /** @type {ReturnType<typeof unsavedWork>} */
  unsaved = [];
  /** Whose they are. @type {string | undefined} */
  owner;

  load = async () => {
    const owner = session()?.player.id;
    if (owner !== this.owner) this.packs = [];
    this.owner = owner;
    this.unsaved = owner ? unsavedWork(owner) : [];
    const packs = await readPacks();
    if (owner === this.owner) this.packs = packs.filter((pack) => pack.uploadedAt);
    redraw();
  };

  /** @param {string} id */
  discard(id) {
    if (this.owner) new DraftSlot(this.owner, id).clear();
    return this.load();
  }

  view() {
    const rows = [
      ...this.unsaved.map((work) => this.unsavedRow(work)),
      ...this.packs.map((pack) => this.packRow(pack)),
    ];
    const start = () => go(editorAddress(randomHex(), null));
    return panel(
      t("myPacks"),
      "suitcase",
      button(t("makePack"), start, { icon: "plus", class: "sunny" }),
      rows.length ? h("ul.entries.packs", {}, rows) : h("p.quiet", {}, t("noPacks")),
    );
  }

  /** @param {{id: string, key: string | null, name: string}} work */
  unsavedRow({ id, key, name }) {
    const discard = () => confirmThen(t("discardQuestion", { name }), () => this.discard(id));
    return h(
      "li.entry.row.unsaved",
      { key: id },
      h("b", {}, name, " ", h("small.tag", {}, t("notSaved"))),
      link("button", editorAddress(id, key), t("carryOnEditing")),
      button(t("discard"), discard, { class: "plain" }),
    );
  }

  /** @param {Pack} pack */
  packRow({ key, name }) {
    const remove = () => deletePack(key).then(() => this.discard(key));
    return h(
      "li.entry.row",
      { key },
      h("b", {}, name),
      playLink(key),
      link("button", editorAddress(key, key), t("editPack")),
      packActions(key, name),
      button(t("delete"), () => confirmThen(t("deletePackQuestion", { name }), remove), {
        class: "plain",
      }),
    );
  }
}
