import { againstBot, onThisDevice } from "../table/create-table.js";
import { DESCRIPTORS, GAME_PAGES } from "../table/descriptors.js";
import { BOT_LEVELS } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { viewOnDemand } from "../ui/on-demand.js";
import { isStorageShortLived } from "../ui/storage.js";
import { art, button, choice, panel } from "../ui/widgets.js";
import { t, translate } from "../words/index.js";
import { gamesToWatch, leaderboard, myGames, tablesToJoin } from "./home-panels.js";
import { codeForm } from "./join.js";

/** @typedef {import("../table/descriptors.js").Descriptor} Descriptor */

/** @type {Page} */
export function homePage({ signal }) {
  /** @type {BotLevel} */
  let level = "EASY";
  let isOpening = false;
  const reminder = reminderIfNeeded(signal);
  const mine = myGames(signal);
  const publicPanels = [tablesToJoin(signal), gamesToWatch(signal), leaderboard(signal)];

  /** @param {typeof againstBot} open @param {Descriptor} descriptor */
  async function play(open, descriptor) {
    isOpening = true;
    try {
      const id = await open(descriptor, level);
      if (!signal.aborted) go(gameAddress(id));
    } finally {
      isOpening = false;
    }
  }

  /** @param {Descriptor} descriptor */
  function box(descriptor) {
    const { slug, name, ages, pitch, cover, hasBots, howToPlay } = descriptor;
    return h(
      "section.box",
      { class: slug, "aria-label": translate(name) },
      cover(),
      h("h2", {}, translate(name), ages && h("small.tag", {}, translate(ages))),
      h("p", {}, translate(pitch)),
      h(
        "div.ways",
        {},
        hasBots &&
          button(t("playBot"), () => play(againstBot, descriptor), {
            icon: "robot",
            class: "go big",
            disabled: isOpening,
          }),
        button(t("playTogether"), () => play(onThisDevice, descriptor), {
          icon: "people",
          disabled: isOpening,
        }),
        link("button", `/match/${slug}?level=${level}`, art("globe"), t("playNow")),
        link("button", `/new/${slug}`, art("plus"), t("makeTable")),
        howToPlay && link("button", `/how/${slug}`, art("book"), t("howToPlay")),
      ),
    );
  }

  return () =>
    h(
      "div.home",
      {},
      h(
        "div.hello",
        {},
        h("h1", {}, t("hello")),
        choice(
          t("difficulty"),
          BOT_LEVELS.map((each) => [each, t(`level.${each}`)]),
          level,
          (each) => {
            level = each;
          },
        ),
      ),
      h("div.columns", {}, DESCRIPTORS.map(box)),
      reminder(),
      mine(),
      h(
        "div.columns",
        {},
        panel(t("haveCode"), "ticket", codeForm()),
        publicPanels.map((view) => view()),
      ),
      h(
        "footer.row",
        {},
        link("button", "/statistics", art("chart"), t("statistics")),
        GAME_PAGES.map(({ address, icon, title }) =>
          link("button", address, art(icon), translate(title)),
        ),
        h("a.button.plain", { href: "/graphql" }, t("api")),
      ),
    );
}

/** Other browsers need not load it. @param {AbortSignal} signal */
function reminderIfNeeded(signal) {
  if (!isStorageShortLived()) return () => null;
  return viewOnDemand(
    import("../on-demand/account/reminder.js").then(({ guestReminder }) => guestReminder(signal)),
  );
}
