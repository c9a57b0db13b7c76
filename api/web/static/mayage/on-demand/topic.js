// The part of a table's options that keeps its cards to some worlds or skills.

import { query } from "../../net/api.js";
import { h } from "../../ui/dom.js";
import { art, button, field } from "../../ui/widgets.js";
import { pictureOf } from "../worlds.js";
import { searchFor } from "./search.js";
import { t } from "./words.js";

const SKILLS_SHOWN = 60;
const CONTENTS = `query ($key: String!) {
  pack(key: $key) { language decks { key name } skills { number name cards } }
}`;

/**
 * @typedef {{number: number, name: string, cards: number}} Skill
 * @typedef {{language: string, decks: {key: string, name: string | null}[], skills: Skill[]}} Contents
 */

/** @param {MayageChoices} chosen */
export function topicForm(chosen) {
  /** By the pack's key. @type {Map<string, Contents | null>} */
  const known = new Map();
  let search = "";
  const isChosen = () => chosen.worlds.length + chosen.skills.length > 0;

  async function readContents() {
    const key = chosen.pack;
    if (!known.has(key)) known.set(key, (await query(CONTENTS, { key })).pack);
    return known.get(key);
  }

  /** Finds an earlier topic's skills by their names, as editing a pack renumbers them. @param {string[]} names */
  async function resume(names) {
    if (!isChosen()) return;
    const skills = (await readContents())?.skills ?? [];
    chosen.skills = skills.filter(({ name }) => names.includes(name)).map(({ number }) => number);
  }

  /** @param {Contents} contents */
  function choices({ language, decks, skills }) {
    const isLong = skills.length > SKILLS_SHOWN;
    const matches = searchFor(isLong ? search : "");
    const found = skills.filter(({ name }) => matches(name)).slice(0, SKILLS_SHOWN);
    const shown = skills
      .filter((skill) => found.includes(skill) || chosen.skills.includes(skill.number))
      .sort((one, other) => one.name.localeCompare(other.name, language));
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      search = target.value;
    };
    const clear = () => Object.assign(chosen, { worlds: [], skills: [] });
    return [
      h("p.quiet", {}, t("topic.advice")),
      group(
        t("topic.worlds"),
        language,
        decks.map(({ key, name }) => name && chip(chosen.worlds, key, name, art(pictureOf(key)))),
      ),
      isLong && field(t("topic.findSkill"), { type: "search", value: search, oninput }),
      shown.length > 0 &&
        group(
          t("topic.skills"),
          language,
          shown.map(({ number, name, cards }) =>
            chip(chosen.skills, number, name, h("small.tag", {}, cards)),
          ),
        ),
      isChosen() && button(t("topic.clear"), clear, { class: "plain" }),
    ];
  }

  function view() {
    const contents = known.get(chosen.pack);
    const parts = [
      ...(contents?.decks.filter(({ key }) => chosen.worlds.includes(key)) ?? []),
      ...(contents?.skills.filter(({ number }) => chosen.skills.includes(number)) ?? []),
    ];
    const names = parts.map(({ name }) => name).join(", ") || t("topic.everything");
    return h(
      "details.topic",
      { key: chosen.pack, ontoggle: readContents },
      h("summary", {}, t("topic", { names })),
      h("div.options", {}, contents && choices(contents)),
    );
  }

  return { resume, view };
}

/** @param {string} label @param {string} lang @param {View[]} chips */
function group(label, lang, chips) {
  return h("fieldset", { key: label }, h("legend", {}, label), h("div.choice", { lang }, chips));
}

/** @template Key @param {Key[]} keys Those chosen. @param {Key} key @param {string} name @param {View} mark */
function chip(keys, key, name, mark) {
  const checked = keys.includes(key);
  const onchange = () => (checked ? keys.splice(keys.indexOf(key), 1) : keys.push(key));
  return h(
    "label.chip",
    { key },
    h("input", { type: "checkbox", checked, onchange }),
    h("span", {}, name, mark),
  );
}
