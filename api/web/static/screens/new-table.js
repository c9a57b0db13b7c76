// The form that opens a table: the game's options, and the table's. It hides those that conflict.

import { createTable } from "../table/create-table.js";
import { descriptorAt } from "../table/descriptors.js";
import { h } from "../ui/dom.js";
import { gameAddress, go } from "../ui/navigation.js";
import { site } from "../ui/site.js";
import { button, choice, field, setter, toggle } from "../ui/widgets.js";
import { t, translate } from "../words/index.js";

/** @type {Page} */
export function newTablePage(route) {
  const descriptor = descriptorAt(route);
  const { seatCounts } = descriptor;
  const gameForm = descriptor.optionsForm?.(route.query);
  const chosen = {
    isPublic: false,
    maxPlayers: Math.max(...seatCounts),
    seconds: 0,
    rated: false,
    takeover: false,
    sit: true,
    nickname: "",
  };
  const set = setter(chosen);
  let isOpening = false;

  const mustBePrivate = () => site.isPrivate || gameForm?.mustBePrivate?.();
  const isPublic = () => chosen.isPublic && !mustBePrivate();
  const isRated = () => isPublic() && chosen.rated;
  const turnSeconds = () => chosen.seconds || (isPublic() ? 60 : 0);
  const offersTakeover = () => descriptor.hasBots && !isRated() && !gameForm?.forbidsBots?.();
  const maySitOut = () => !isPublic() && !gameForm?.hostJudges?.();
  const sitsOut = () => maySitOut() && !chosen.sit;
  const offersNickname = () => maySitOut() && chosen.sit;

  async function open() {
    isOpening = true;
    try {
      const id = await createTable({
        rules: { [descriptor.rulesField]: gameForm?.options() ?? descriptor.defaultOptions() },
        maxPlayers: chosen.maxPlayers,
        visibility: isPublic() ? "PUBLIC" : "PRIVATE",
        rated: isRated(),
        turnSeconds: turnSeconds(),
        botTakeover: chosen.takeover && offersTakeover() ? "EASY" : null,
        sit: !sitsOut(),
        nickname: (offersNickname() && chosen.nickname.trim()) || null,
      });
      go(gameAddress(id), { replace: true });
    } finally {
      isOpening = false;
    }
  }

  function tableOptions() {
    const clocks = [0, 30, 60, 120].filter((seconds) => seconds || !isPublic());
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      set("nickname")(target.value);
    return [
      !mustBePrivate() &&
        choice(
          t("option.who"),
          [
            [false, t("option.private")],
            [true, t("option.public")],
          ],
          chosen.isPublic,
          set("isPublic"),
        ),
      seatCounts.length > 1 &&
        choice(
          t("option.seats"),
          seatCounts.map((count) => [count, count]),
          chosen.maxPlayers,
          set("maxPlayers"),
        ),
      choice(
        t("option.clock"),
        clocks.map((seconds) => [seconds, seconds ? `${seconds} s` : t("option.noClock")]),
        turnSeconds(),
        set("seconds"),
      ),
      isPublic() && toggle(t("option.rated"), chosen.rated, set("rated")),
      offersTakeover() && toggle(t("option.takeover"), chosen.takeover, set("takeover")),
      maySitOut() && toggle(t("option.sit"), chosen.sit, set("sit")),
      offersNickname() &&
        field(t("nickname"), {
          value: chosen.nickname,
          maxlength: 20,
          autocomplete: "off",
          oninput,
        }),
    ];
  }

  return () =>
    h(
      "div.home",
      {},
      h("h1", {}, t("makeTable")),
      h(
        "div.columns",
        {},
        h(
          "section.box",
          { class: descriptor.slug },
          descriptor.cover(),
          h("h2", {}, translate(descriptor.name)),
          h("div.options", {}, gameForm?.view()),
        ),
        h(
          "section.panel",
          {},
          h("div.options", {}, tableOptions()),
          button(t("openTable"), open, { icon: "play", class: "go big", disabled: isOpening }),
        ),
      ),
    );
}
