// Saves the open pack, and keeps what the server says of each of its cards.

import { randomHex } from "../../../fairness/bytes.js";
import { Refused } from "../../../net/http.js";
import { ask } from "../../../ui/dialog.js";
import { redraw } from "../../../ui/dom.js";
import { showNotice } from "../../../ui/notices.js";
import { unusedName } from "../pack-names.js";
import { checkDraft, readPacks, savePack } from "../pack-requests.js";
import { forServer, isBlank } from "./cards.js";
import { t } from "./words.js";

const CHECK_AFTER_MILLISECONDS = 1500;

/** @typedef {Map<EditedCard | undefined, Remark[]>} ByCard Those of the whole pack have no card. */

export class Saving {
  /** @type {ByCard} */
  problems = new Map();
  /** @type {ByCard} */
  warnings = new Map();
  isBusy = false;
  timer = 0;

  /** @param {import("./work.js").Work} work @param {() => void} showProblems */
  constructor(work, showProblems) {
    this.work = work;
    this.showProblems = showProblems;
  }

  get cards() {
    return this.work.draft.cards.filter((card) => !isBlank(card));
  }

  /** @param {Partial<import("./storage.js").Unsaved>} [place] Another than the one it came from. */
  async save(place = {}) {
    if (this.isBusy) return;
    const { work, cards } = this;
    const { revision } = work;
    const { key, commandId, basedOn } = { ...work.state, ...place };
    this.isBusy = true;
    try {
      const answer = await savePack(forServer(work.draft, cards), { key, commandId, basedOn });
      this.note(answer, cards);
      if (!answer.pack) return this.showProblems();
      for (const [index, card] of answer.pack.draft.cards.entries()) cards[index].key = card.key;
      work.saved(answer.pack, revision);
      showNotice(t("packKept"));
    } catch (error) {
      const reason = error instanceof Refused && error.refusal.reason;
      if (reason !== "PACK_CHANGED" && reason !== "NO_SUCH_PACK") throw error;
      this.askWhereToSave(reason);
    } finally {
      this.isBusy = false;
    }
  }

  /** @param {"PACK_CHANGED" | "NO_SUCH_PACK"} reason */
  askWhereToSave(reason) {
    const { work } = this;
    const commandId = randomHex();
    const saveApart = async () => {
      work.change(work.draft, { name: unusedName(await readPacks(), work.draft.name) });
      return this.save({ key: null, basedOn: null, commandId });
    };
    /** @type {import("../../../ui/dialog.js").Answer[]} */
    const answers = [[t("saveApart"), saveApart]];
    if (reason === "PACK_CHANGED")
      answers.push([t("saveOver"), () => this.save({ basedOn: null })]);
    ask(t(reason), answers);
  }

  /** For work that is reopened. It also tells the server that its pictures are still wanted. */
  async checkAll() {
    const { work, cards } = this;
    const { revision } = work;
    const answer = cards.length > 0 && (await this.check(cards));
    if (answer && revision === work.revision) this.note(answer, cards);
  }

  /** A card's problems are cleared as it is mended, but none interrupts its writing. @param {EditedCard} card */
  edited(card) {
    clearTimeout(this.timer);
    if (!this.problems.has(card)) return;
    this.timer = setTimeout(() => this.checkCard(card), CHECK_AFTER_MILLISECONDS);
  }

  /** @param {EditedCard} card */
  async checkCard(card) {
    clearTimeout(this.timer);
    const sent = JSON.stringify(card);
    const answer = isBlank(card) ? { problems: [] } : await this.check([card]);
    if (!answer || sent !== JSON.stringify(card)) return;
    const problems = answer.problems?.filter(({ row }) => row);
    if (problems?.length) this.problems.set(card, problems);
    else this.problems.delete(card);
    redraw();
  }

  /** Nobody asked for this check, so its failure is not shown. Saving checks again. @param {EditedCard[]} cards */
  check(cards) {
    return checkDraft(forServer(this.work.draft, cards)).catch((error) => {
      if (!(error instanceof Refused)) throw error;
    });
  }

  /** @param {import("../pack-requests.js").Remarks} answer @param {EditedCard[]} cards As sent. */
  note({ problems = [], warnings = [] }, cards) {
    this.problems = byCard(problems, cards);
    this.warnings = byCard(warnings, cards);
    redraw();
  }
}

/** @param {Remark[]} remarks @param {EditedCard[]} cards @returns {ByCard} */
function byCard(remarks, cards) {
  const found = new Map();
  for (const remark of remarks) {
    const card = remark.row ? cards[remark.row - 1] : undefined;
    found.set(card, [...(found.get(card) ?? []), remark]);
  }
  return found;
}
