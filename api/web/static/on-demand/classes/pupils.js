// A class's pupils, each with a level, and the dialog that changes one.

import { ask, askWith, closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art, button, field, form, panel } from "../../ui/widgets.js";
import { focus, onValue, pupilLabel } from "./parts.js";
import { fullName } from "./requests.js";
import { t } from "./words.js";

/** @typedef {typeof import("./requests.js").change} Apply */

const LEVELS = [1, 2, 3];

/** @param {SchoolClass} found @param {string[]} pictures @param {Apply} apply */
export function pupilsPanel({ id, pupils }, pictures, apply) {
  const entries = pupils.map((pupil) =>
    h(
      "li",
      { key: pupil.id },
      h(
        "button.pupil-button",
        {
          type: "button",
          "aria-label": t("changePupil", { name: pupil.name }),
          onclick: () => edit(pupil, pupils, pictures, apply),
        },
        pupilLabel(pupil),
      ),
      levelMenu(pupil, apply),
    ),
  );
  return panel(
    t("pupilCount", { count: pupils.length }),
    "people",
    pupils.length > 0 && [h("p.quiet", {}, t("pupilsKey")), h("ul.class-pupils", {}, entries)],
    h("div.row", {}, link("button", `/classes/${id}/add`, art("plus"), t("addPupils"))),
  );
}

/** @param {ClassPupil} pupil @param {Apply} apply */
function levelMenu(pupil, apply) {
  const choose = (/** @type {string} */ value) => {
    pupil.level = Number(value) || null;
    return apply("setPupilLevel", { pupilId: pupil.id, level: pupil.level });
  };
  return h(
    "select",
    {
      "aria-label": t("levelOf", { name: pupil.name }),
      value: String(pupil.level ?? ""),
      onchange: onValue(choose),
    },
    h("option", { value: "" }, t("anyLevel")),
    LEVELS.map((level) => h("option", { value: String(level) }, t("levelNumber", { level }))),
  );
}

/** @param {ClassPupil} pupil @param {ClassPupil[]} all @param {string[]} pictures @param {Apply} apply */
function edit(pupil, all, pictures, apply) {
  const pupilId = pupil.id;
  const [, firstName = pupil.name, lastName = ""] = pupil.name.match(/^(.+) (\S+\.)$/) ?? [];
  const typed = { firstName, lastName };
  let picture = pupil.picture;
  let isPicking = false;

  function startPicking() {
    isPicking = true;
  }

  async function save() {
    if (typed.firstName !== firstName || typed.lastName !== lastName)
      await apply("renamePupil", { pupilId, name: fullName(typed) });
    if (picture !== pupil.picture) await apply("setPupilPicture", { pupilId, picture });
    closeDialog();
  }

  const erase = () =>
    ask(
      t("erasePupilQuestion", { name: pupil.name }),
      [[t("eraseForGood"), () => apply("erasePupil", { pupilId }), "erase"]],
      t("erasePupilNote"),
    );

  /** @param {keyof ListedPupil} part @param {Record<string, unknown>} [props] */
  const nameField = (part, props) =>
    field(t(part), {
      value: typed[part],
      maxlength: 40,
      autocomplete: "off",
      oninput: onValue((value) => {
        typed[part] = value;
      }),
      ...props,
    });

  const holderOf = (/** @type {string} */ wanted) =>
    all.find((other) => other.picture === wanted && other !== pupil);

  /** @param {string} each */
  const pictureChip = (each) =>
    h(
      "label.chip",
      { class: holderOf(each) && "held" },
      h("input", {
        type: "radio",
        name: "picture",
        checked: each === picture,
        created: each === picture && focus,
        onchange: () => {
          picture = each;
        },
      }),
      h("span", {}, each),
    );

  askWith(pupil.name, () => {
    const holder = holderOf(picture);
    return [
      form(
        save,
        t("save"),
        h(
          "div.name-fields",
          {},
          nameField("firstName", { required: true, created: focus }),
          nameField("lastName"),
        ),
        h("small.quiet", {}, t("lastNameNote")),
        isPicking
          ? h(
              "fieldset.choice.pupil-pictures",
              {},
              h("legend", {}, t("picture")),
              pictures.map(pictureChip),
            )
          : button(`${picture} ${t("changePicture")}`, startPicking, { key: "pictures" }),
        holder && h("p", { role: "status" }, t("pictureExchanged", { name: holder.name })),
      ),
      button(t("erasePupil"), erase, { class: "plain", icon: "erase" }),
    ];
  });
}
