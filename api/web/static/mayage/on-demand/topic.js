// The part of a table's options that keeps its cards to some worlds or skills.

import { query } from "../../net/api.js";
import { h, redraw } from "../../ui/dom.js";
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

export function topicForm() {
  let topic = noTopic("");

  /** A choice is forgotten with its pack, as another pack numbers its skills differently. @param {string} pack */
  function follow(pack) {
    if (topic.pack !== pack) topic = noTopic(pack);
    return topic;
  }

  async function readContents() {
    const asked = topic;
    asked.contents ??= (await query(CONTENTS, { key: asked.pack })).pack;
    redraw();
  }

  /** @param {Contents} contents */
  function choices({ language, decks, skills }) {
    const matches = searchFor(topic.search);
    const found = skills.filter(({ name }) => matches(name)).slice(0, SKILLS_SHOWN);
    const shown = skills
      .filter((skill) => found.includes(skill) || topic.skills.has(skill.number))
      .sort((one, other) => one.name.localeCompare(other.name, language));
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      topic.search = target.value;
    };
    const clear = () => {
      topic.worlds.clear();
      topic.skills.clear();
    };
    return [
      h("p.quiet", {}, t("topic.advice")),
      group(
        t("topic.worlds"),
        language,
        decks.map(({ key, name }) => name && chip(topic.worlds, key, name, art(pictureOf(key)))),
      ),
      skills.length > SKILLS_SHOWN &&
        field(t("topic.findSkill"), { type: "search", value: topic.search, oninput }),
      shown.length > 0 &&
        group(
          t("topic.skills"),
          language,
          shown.map(({ number, name, cards }) =>
            chip(topic.skills, number, name, h("small.tag", {}, cards)),
          ),
        ),
      topic.worlds.size + topic.skills.size > 0 &&
        button(t("topic.clear"), clear, { class: "plain" }),
    ];
  }

  return {
    /** @param {string} pack */
    options(pack) {
      const { worlds, skills } = follow(pack);
      return {
        worlds: worlds.size ? [...worlds.keys()] : null,
        skills: skills.size ? [...skills.keys()] : null,
      };
    },
    /** @param {string} pack */
    view(pack) {
      const { worlds, skills, contents } = follow(pack);
      const names = [...worlds.values(), ...skills.values()].join(", ") || t("topic.everything");
      return h(
        "details.topic",
        { key: pack, ontoggle: readContents },
        h("summary", {}, t("topic", { names })),
        h("div.options", {}, contents && choices(contents)),
      );
    },
  };
}

/** Each map holds the names of what is chosen. @param {string} pack */
function noTopic(pack) {
  return {
    pack,
    contents: /** @type {Contents | null} */ (null),
    worlds: /** @type {Map<string, string>} */ (new Map()),
    skills: /** @type {Map<number, string>} */ (new Map()),
    search: "",
  };
}

/** @param {string} label @param {string} lang @param {View[]} chips */
function group(label, lang, chips) {
  return h("fieldset", { key: label }, h("legend", {}, label), h("div.choice", { lang }, chips));
}

/** @template Key @param {Map<Key, string>} chosen @param {Key} key @param {string} name @param {View} mark */
function chip(chosen, key, name, mark) {
  const onchange = () => chosen.delete(key) || chosen.set(key, name);
  return h(
    "label.chip",
    { key },
    h("input", { type: "checkbox", checked: chosen.has(key), onchange }),
    h("span", {}, name, mark),
  );
}
