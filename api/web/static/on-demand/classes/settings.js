// A class's teachers, its name and its time zone, and its deletion.

import { session } from "../../net/session.js";
import { ask, askWith, closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { go } from "../../ui/navigation.js";
import { showNotice } from "../../ui/notices.js";
import { button, field, form, panel } from "../../ui/widgets.js";
import { dayName, deviceTimeZone, focus } from "./parts.js";
import { change } from "./requests.js";
import { t } from "./words.js";

const MONTHS_KEPT = 13;

/** @param {SchoolClass} found @param {typeof change} apply */
export function colleaguesPanel({ id: classId, isMine, owner, colleagues }, apply) {
  const entries = colleagues.map(({ login, player }) => {
    const name = login ?? player.name;
    const remove = () => apply("removeColleague", { classId, playerId: player.id });
    return h(
      "li.entry",
      { key: player.id },
      h("span", {}, h("b", {}, name)),
      isMine && button(t("remove"), remove, { "aria-label": t("removeColleague", { name }) }),
    );
  });

  async function leave() {
    await change("removeColleague", { classId, playerId: session()?.player.id });
    go("/classes");
  }

  const add = form(
    ({ login }) => apply("addColleague", { classId, login }),
    t("addColleague"),
    field(t("colleagueLogin"), {
      name: "login",
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
    }),
  );
  return panel(
    t("colleagues"),
    "person",
    h("p.quiet", {}, isMine ? t("colleaguesKey") : t("ownedBy", { name: owner.name })),
    entries.length > 0 && h("ul.entries", {}, entries),
    // The key empties the field once a colleague has been added.
    isMine
      ? h("div", { key: colleagues.length }, add)
      : button(t("leaveClass"), () => ask(t("leaveQuestion"), [[t("leaveClass"), leave]])),
  );
}

/** @param {SchoolClass} found @param {typeof change} apply */
export function settingsPanel({ id: classId, name, timeZone, isMine, lastUsedAt }, apply) {
  const erasedOn = new Date(lastUsedAt);
  erasedOn.setMonth(erasedOn.getMonth() + MONTHS_KEPT);
  const month = dayName(erasedOn.toISOString(), timeZone, { month: "long", year: "numeric" });
  const here = deviceTimeZone();

  /** @param {Record<string, string>} values */
  async function rename(values) {
    await apply("updateClass", { classId, name: values.name });
    closeDialog();
  }

  /** @param {Record<string, string>} values */
  async function erase(values) {
    if (values.name.trim().toLowerCase() !== name.toLowerCase())
      return showNotice(t("typeClassName", { name }));
    await change("deleteClass", { classId });
    go("/classes", { replace: true });
  }

  /** @param {HTMLInputElement} input */
  function withPresentName(input) {
    input.value = name;
    input.focus();
  }

  const nameProps = { name: "name", required: true, maxlength: 60, autocomplete: "off" };
  const renameForm = () =>
    form(rename, t("save"), field(t("className"), { ...nameProps, created: withPresentName }));
  const deleteForm = () => [
    h("p.callout.warning", {}, t("deleteClassNote")),
    h(
      "div.final",
      {},
      form(
        erase,
        t("eraseForGood"),
        field(t("typeClassName", { name }), { ...nameProps, created: focus }),
      ),
    ),
  ];
  return panel(
    t("settings"),
    "quill",
    h("p.quiet", {}, t("keptUntil", { month })),
    button(t("renameClass"), () => askWith(t("renameClass"), renameForm)),
    timeZone !== here &&
      button(t("useTimeZone", { here, timeZone }), () =>
        apply("updateClass", { classId, timeZone: here }),
      ),
    isMine &&
      button(t("deleteClass"), () => askWith(t("deleteClass"), deleteForm), {
        class: "plain",
        icon: "erase",
      }),
  );
}
