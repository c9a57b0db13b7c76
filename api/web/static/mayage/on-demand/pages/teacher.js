// A teacher's own cards: their packs, a sheet to read, the editor, or a colleague's pack to copy.

import { sessionEvents } from "../../../net/session.js";
import { h } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { viewOnDemand, withStyles } from "../../../ui/on-demand.js";
import { art, loading } from "../../../ui/widgets.js";
import { PackList } from "../pack-list.js";
import { copyPage } from "../sharing.js";
import { sheetImport } from "../sheet-import.js";
import { t } from "../sheet-words.js";

const EDITOR_STYLES = new URL("../editor/styles.css", import.meta.url);

/** @type {Page} */
export function page({ query, signal }) {
  const code = new URLSearchParams(location.hash.slice(1)).get("copy");
  if (code !== null) return copyPage(code);
  const key = query.get("edit");
  const id = key ?? query.get("new");
  if (!id) return overview(signal);
  const editor = withStyles(import("../editor/page.js"), EDITOR_STYLES);
  return viewOnDemand(
    editor.then(({ editorPage }) => editorPage(id, key, signal)),
    loading,
  );
}

/** @param {AbortSignal} signal */
function overview(signal) {
  const list = new PackList();
  const sheet = sheetImport(list);
  sessionEvents.addEventListener("change", list.load, { signal });
  list.load();
  return () =>
    h(
      "div.home",
      {},
      h(
        "div.hello",
        {},
        h("h1", {}, t("teachers")),
        link("button", "/classes", art("people"), t("myClasses")),
      ),
      h("div.columns", {}, sheet.sources(), list.view()),
      sheet.results(),
    );
}
