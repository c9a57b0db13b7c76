// Mayage's part of the form that opens a table.

import { query } from "../net/api.js";
import { redraw } from "../ui/dom.js";
import { onDemand, withStyles } from "../ui/on-demand.js";
import { choice, setter, toggle } from "../ui/widgets.js";
import { language } from "../words/index.js";
import { t } from "./words.js";

export const STYLES = new URL("on-demand/styles.css", import.meta.url);

/** Quick match has a queue for each language of cards. @type {(OtherQueue & {options: {pack: string}})[]} */
export const OTHER_QUEUES = [
  {
    options: { pack: "fr" },
    news: [
      "Somebody is waiting to play with the French cards.",
      "Quelqu’un attend pour jouer avec les cartes en français.",
    ],
    join: ["Play in French", "Jouer en français"],
  },
  {
    options: { pack: "en" },
    news: [
      "Somebody is waiting to play with the English cards.",
      "Quelqu’un attend pour jouer avec les cartes en anglais.",
    ],
    join: ["Play in English", "Jouer en anglais"],
  },
];

/** The packs that come with Tablée, and the viewer's own. @returns {Promise<Pack[]>} */
export const readPacks = async () => (await query("{ packs { key name uploadedAt } }")).packs;

/** @param {URLSearchParams} parameters The teacher's page links here with `?pack=KEY`. @returns {OptionsForm} */
export function optionsForm(parameters, { isOrganized = false } = {}) {
  const chosen = {
    pack: parameters.get("pack") ?? language(),
    level: 0,
    gameMaster: false,
    race: false,
  };
  const set = setter(chosen);
  /** @type {Pack[]} */
  let packs = [];
  readPacks().then((found) => {
    packs = found;
    redraw();
  });
  const topic = onDemand(
    withStyles(import("./on-demand/topic.js"), STYLES).then((module) => module.topicForm()),
  );

  return {
    options: () => ({
      pack: chosen.pack,
      gameMaster: chosen.gameMaster,
      level: chosen.level || null,
      umbrellaAward: chosen.race ? "FIRST_CORRECT" : "EVERY_CORRECT",
      ...topic.ready?.options(chosen.pack),
    }),
    view: () => [
      choice(
        t("option.pack"),
        packs.map(({ key, name }) => [key, name]),
        chosen.pack,
        set("pack"),
      ),
      choice(
        t("option.level"),
        [0, 1, 2, 3].map((level) => [level, level || t("option.mixed")]),
        chosen.level,
        set("level"),
      ),
      !isOrganized && toggle(t("option.gameMaster"), chosen.gameMaster, set("gameMaster")),
      toggle(t("option.race"), chosen.race, set("race")),
      topic.ready?.view(chosen.pack) ?? topic.failure?.(),
    ],
    mustBePrivate: () =>
      chosen.gameMaster || packs.some((pack) => pack.key === chosen.pack && pack.uploadedAt),
    forbidsBots: () => chosen.race,
    hostJudges: () => chosen.gameMaster,
  };
}
