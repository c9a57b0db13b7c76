// Mayage's part of the form that opens a table.

import { viewOnDemand, withStyles } from "../ui/on-demand.js";
import { language } from "../words/index.js";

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

/**
 * The choices are ready before their controls have loaded, as a table may be opened at once.
 * @param {URLSearchParams} parameters The teacher's page links here with `?pack=KEY`.
 * @param {OptionsUse} [use] @returns {OptionsForm}
 */
export function optionsForm(parameters, use = {}) {
  const pack = parameters.get("pack") ?? use.last?.pack ?? language();
  const { level, gameMaster = false, ...topic } = use.last ?? {};
  const { worlds = [], skills = [] } = topic.pack === pack ? topic : {};
  /** @type {MayageChoices} */
  const chosen = { pack, level: level ?? 0, gameMaster, race: false, worlds, skills };
  const controls = withStyles(import("./on-demand/options-form.js"), STYLES);

  return {
    options: () => ({
      pack: chosen.pack,
      gameMaster: chosen.gameMaster,
      level: chosen.level || null,
      umbrellaAward: chosen.race ? "FIRST_CORRECT" : "EVERY_CORRECT",
      worlds: chosen.worlds,
      skills: chosen.skills,
    }),
    view: viewOnDemand(controls.then(({ optionsView }) => optionsView(chosen, use))),
    mustBePrivate: () => chosen.gameMaster || Boolean(chosen.isOwnPack),
    forbidsBots: () => chosen.race,
    hostJudges: () => chosen.gameMaster,
  };
}
