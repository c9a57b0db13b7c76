// The editor's screen: the pack's name and options, its cards, and the button that saves them.

import { ensureSignedIn, session, sessionEvents } from "../../../net/session.js";
import { h } from "../../../ui/dom.js";
import { go, link } from "../../../ui/navigation.js";
import { showNotice } from "../../../ui/notices.js";
import { art, button, choice, field, toggle } from "../../../ui/widgets.js";
import { language } from "../../../words/index.js";
import { packActions, playLink } from "../pack-list.js";
import { LANGUAGES, LONGEST_NAME, loadWorldNames, unusedName } from "../pack-names.js";
import { readPack, readPacks } from "../pack-requests.js";
import { cardList } from "./card-list.js";
import { blankCard, forEditing } from "./cards.js";
import { problemLine, remarksView } from "./remarks.js";
import { Saving } from "./saving.js";
import { DraftSlot, editorAddress } from "./storage.js";
import { t } from "./words.js";
import { editApart, startFrom, Work } from "./work.js";

/** @param {string} id @param {string | null} key Null for a pack that is not saved yet. @param {AbortSignal} signal @returns {Promise<() => View>} */
export async function editorPage(id, key, signal) {
  // Unsaved work is kept for an account, so that the next person at this browser does not see it.
  await Promise.all([ensureSignedIn(), loadWorldNames()]);
  const owner = session()?.player.id ?? "";
  const slot = new DraftSlot(owner, id);
  const state = slot.read() ?? (await (key ? savedPack(key) : newPack()));
  if (signal.aborted) return () => null;
  const leave = () => go("/teacher", { replace: true });
  if (!state || session()?.player.id !== owner) {
    leave();
    showNotice(t("notYourPack"));
    return () => null;
  }
  sessionEvents.addEventListener("change", () => session()?.player.id === owner || leave(), {
    signal,
  });
  return editor(new Work(owner, slot, state, signal));
}

/** @param {string} key */
async function savedPack(key) {
  const pack = await readPack(key);
  return pack && startFrom(forEditing(pack.draft), pack);
}

async function newPack() {
  const name = unusedName(await readPacks());
  const draft = { name, language: language(), onlyMyCards: true, cards: [blankCard()] };
  return { ...startFrom(draft), open: 0 };
}

/** @param {Work} work */
function editor(work) {
  const { draft } = work;
  const saving = new Saving(work, () => list.showProblems());
  const list = cardList(work, saving);
  if (work.hasChanges) saving.checkAll();

  /** The pack's key, once what is on the screen is what the server has. */
  const savedKey = () => (work.hasChanges ? null : work.state.key);

  function saveBar() {
    const key = savedKey();
    const toMend = draft.cards.filter((card) => saving.problems.has(card)).length;
    const status = toMend ? t("cardsToMend", { count: toMend }) : t(key ? "saved" : "notSaved");
    return h(
      "div.save-bar",
      {},
      link("button plain", "/teacher", t("myPacks")),
      h("b", { role: "status" }, saving.isBusy ? t("saving") : status),
      key
        ? playLink(key)
        : button(t("save"), () => saving.save(), { class: "go", disabled: saving.isBusy }),
      h("div.storage", { role: "alert" }, work.slot.isRefused && problemLine(t("storageRefused"))),
    );
  }

  function packOptions() {
    const key = savedKey();
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      work.change(draft, { name: target.value });
    return h(
      "section.panel.pack-options",
      {},
      field(t("packName"), { value: draft.name, maxlength: LONGEST_NAME, oninput }),
      choice(t("packLanguage"), LANGUAGES, draft.language, (language) =>
        work.change(draft, { language }),
      ),
      h(
        "div",
        {},
        toggle(t("onlyMyCards"), draft.onlyMyCards, (onlyMyCards) =>
          work.change(draft, { onlyMyCards }),
        ),
        !draft.onlyMyCards && h("small.quiet", {}, t("othersAreFilled")),
      ),
      key ? h("div.tools", {}, packActions(key, draft.name)) : h("small.quiet", {}, t("saveFirst")),
    );
  }

  return () =>
    work.isOutdated
      ? outdated(work)
      : h(
          "div.home.editor",
          {},
          h("h1", {}, t("editor")),
          saveBar(),
          remarksView(saving),
          packOptions(),
          list.view(),
        );
}

/** @param {Work} work */
function outdated({ slot, state }) {
  function takeTheirs() {
    slot.release();
    go(state.key ? editorAddress(state.key, state.key) : "/teacher", { replace: true });
  }
  function keepMine() {
    slot.release();
    editApart({ ...state.draft, name: unusedName([state.draft], state.draft.name) });
  }
  return h(
    "section.panel.lone",
    { role: "alert" },
    art("owl", "huge"),
    h("h1", {}, t("changedInAnotherTab")),
    button(t("takeTheirs"), takeTheirs, { class: "go", "data-next": true }),
    button(t("keepMine"), keepMine),
  );
}
