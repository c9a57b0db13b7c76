// What the host can do to the whole tournament. A table and an entrant have their own buttons.

import { descriptorOf } from "../../table/descriptors.js";
import { BOT_LEVELS } from "../../table/seats.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { addBot, mutate } from "./commands.js";
import { t } from "./words.js";

/** @param {Tournament} tournament One that is not over. @param {View} projectorLink */
export function hostPanel(tournament, projectorLink) {
  const { id: tournamentId, status, activeCount, forBots, repeat } = tournament;
  const isOpen = status === "OPEN";
  const hasEnough = activeCount >= 2; // starting with fewer would cancel it

  /** @param {"cancel" | "end" | "stopRepeating"} action @param {string} mutation @param {string} icon */
  function askingFirst(action, mutation, icon) {
    const proceed = () => mutate(mutation, { tournamentId });
    const note = `${t(`${action}.note`)} ${action === "cancel" && repeat ? t("endsTheSeries") : ""}`;
    const confirm = () => ask(t(`${action}.question`), [[t("yes"), proceed, "check"]], note);
    return button(t(`${action}.button`), confirm, { icon });
  }

  const chooseBot = () =>
    ask(
      t("botLevel"),
      BOT_LEVELS.map((level) => [t(`bot.${level}`), () => addBot(tournamentId, level)]),
    );

  return panel(
    t("youHost"),
    "crown",
    isOpen && [
      button(t("startNow"), () => mutate("startTournament", { tournamentId }), {
        icon: "play",
        class: "go big",
        disabled: !hasEnough,
      }),
      !hasEnough && h("p.quiet", {}, t("needsTwo")),
    ],
    h(
      "div.row",
      {},
      projectorLink,
      forBots &&
        descriptorOf(tournament).hasBots &&
        button(t("addBot"), chooseBot, { icon: "robot" }),
      repeat && askingFirst("stopRepeating", "stopRepeatingTournament", "pause"),
      isOpen
        ? askingFirst("cancel", "endTournament", "erase")
        : askingFirst("end", "endTournament", "trophy"),
    ),
  );
}
