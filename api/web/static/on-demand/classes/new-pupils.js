// Making a class from a list, and adding a list to a class.

import { randomHex } from "../../fairness/bytes.js";
import { h } from "../../ui/dom.js";
import { go } from "../../ui/navigation.js";
import { showNotice } from "../../ui/notices.js";
import { button, field, loading } from "../../ui/widgets.js";
import { listEditor } from "./list-editor.js";
import { deviceTimeZone, heading, ifTaught, onValue } from "./parts.js";
import { send, viewersData } from "./requests.js";
import { t } from "./words.js";

const CLASS = "... on Class { id }";

/** @param {AbortSignal} signal */
export async function newClassPage(signal) {
  const data = await viewersData("{ myAccount { login } }", () => ({}), signal);
  if (!data.answer?.myAccount?.login) {
    if (!signal.aborted) go("/classes", { replace: true });
    return loading;
  }
  const editor = listEditor(null);
  const commandId = randomHex(); // one for the page, so that a double tap makes one class
  let name = "";

  async function create() {
    if (!name.trim()) {
      document.querySelector("input")?.focus();
      return showNotice(t("nameFirst"));
    }
    const input = { name, pupils: editor.pupils(), timeZone: deviceTimeZone(), commandId };
    const { id } = await send("createClass", "CreateClassInput", input, CLASS);
    if (!signal.aborted) go(`/classes/${id}`, { replace: true });
  }

  const setName = (/** @type {string} */ value) => {
    name = value;
  };

  return () =>
    h(
      "div.home.classes.narrow",
      {},
      heading(t("newClass"), "/classes", t("myClasses")),
      h(
        "section.panel",
        {},
        field(t("className"), {
          value: name,
          maxlength: 60,
          placeholder: t("classNameExample"),
          oninput: onValue(setName),
        }),
        editor.view(),
        editor.pupils() && button(t("createClass"), create, { class: "go big", icon: "check" }),
      ),
    );
}

/** @param {string} id @param {AbortSignal} signal */
export async function addPupilsPage(id, signal) {
  const document = "query ($id: ID!) { class(id: $id) { name } }";
  const data = await viewersData(document, () => ({ id }), signal);
  const editor = listEditor(id);
  const commandId = randomHex();

  async function add() {
    const input = { classId: id, pupils: editor.pupils(), commandId };
    await send("addPupils", "AddPupilsInput", input, CLASS);
    if (!signal.aborted) go(`/classes/${id}`, { replace: true });
  }

  return ifTaught(data, (/** @type {SchoolClass} */ { name }) =>
    h(
      "div.home.classes.narrow",
      {},
      heading(t("addPupils"), `/classes/${id}`, name),
      h(
        "section.panel",
        {},
        editor.view(),
        editor.pupils() && button(t("addToClass"), add, { class: "go big", icon: "check" }),
      ),
    ),
  );
}
