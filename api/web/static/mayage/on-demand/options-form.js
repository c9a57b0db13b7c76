// The controls of Mayage's options, for a table, a lesson or a tournament.

import { choice, setter, toggle } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { readPacks } from "./pack-requests.js";
import { topicForm } from "./topic.js";
import { t } from "./words.js";

/** @param {MayageChoices} chosen @param {OptionsUse} use @returns {Promise<() => View>} */
export async function optionsView(chosen, { isOrganized, last }) {
  const set = setter(chosen);
  const packs = await readPacks();
  const topic = topicForm(chosen);

  /** @param {string} key */
  function choosePack(key) {
    // A topic goes with its pack, as another numbers its skills differently.
    if (key !== chosen.pack) Object.assign(chosen, { pack: key, worlds: [], skills: [] });
    chosen.isOwnPack = packs.some((pack) => pack.key === key && pack.uploadedAt);
  }

  // The last lesson's pack may have been deleted, or be a colleague's.
  const isOffered = packs.some(({ key }) => key === chosen.pack);
  choosePack(isOffered || !last ? chosen.pack : (last.language ?? language()));
  await topic.resume(last?.skillNames ?? []);

  return () => [
    choice(
      t("option.pack"),
      packs.map(({ key, name }) => [key, name]),
      chosen.pack,
      choosePack,
    ),
    choice(
      t(last ? "option.lessonLevel" : "option.level"),
      [0, 1, 2, 3].map((level) => [level, level || t("option.mixed")]),
      chosen.level,
      set("level"),
    ),
    !isOrganized &&
      toggle(
        t(last ? "option.performed" : "option.gameMaster"),
        chosen.gameMaster,
        set("gameMaster"),
      ),
    !last && toggle(t("option.race"), chosen.race, set("race")),
    topic.view(),
  ];
}
