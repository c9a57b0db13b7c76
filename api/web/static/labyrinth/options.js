// Labyrinth's part of the form that opens a table.

import { choice, setter, toggle } from "../ui/widgets.js";
import { t } from "./words.js";

/** @param {URLSearchParams} _parameters @param {OptionsUse} [use] @returns {OptionsForm} */
export function optionsForm(_parameters, use) {
  const {
    expert = false,
    crossroads = 2,
    allowReversal = false,
    theme = "treasures",
  } = use?.last ?? {};
  const chosen = { expert, crossroads, allowReversal, theme };
  const set = setter(chosen);
  return {
    options: () => (chosen.expert ? { expert: true, theme: chosen.theme } : chosen),
    view: () => [
      toggle(t("option.expert"), chosen.expert, set("expert")),
      !chosen.expert && [
        choice(
          t("option.crossroads"),
          [0, 1, 2].map((count) => [count, count]),
          chosen.crossroads,
          set("crossroads"),
        ),
        toggle(t("option.reversal"), chosen.allowReversal, set("allowReversal")),
      ],
      choice(
        t("option.theme"),
        [
          ["treasures", t("option.treasures")],
          ["cars3", "Cars 3"],
        ],
        chosen.theme,
        set("theme"),
      ),
    ],
  };
}
