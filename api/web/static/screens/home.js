import { session, sessionEvents } from "../net/session.js";
import { againstBot, onThisDevice } from "../table/create-table.js";
import { DESCRIPTORS, GAME_PAGES } from "../table/descriptors.js";
import { BOT_LEVELS } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { onDemand, viewOnDemand } from "../ui/on-demand.js";
import { site } from "../ui/site.js";
import { isStorageShortLived } from "../ui/storage.js";
import { art, button, choice, loading, panel } from "../ui/widgets.js";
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
  const isPublic = !site.isPrivate;
  const tables = isPublic ? tablesToJoin(signal) : null;
  const publicPanels = isPublic ? [gamesToWatch(signal), leaderboard(signal)] : [];
  const later = laterParts(signal);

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
        isPublic && link("button", `/match/${slug}?level=${level}`, art("globe"), t("playNow")),
        link("button", `/new/${slug}`, art("plus"), t("makeTable")),
        howToPlay && link("button", `/how/${slug}`, art("book"), t("howToPlay")),
      ),
    );
  }

  const home = () =>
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
      later.challenges?.ready?.pending(),
      h("div.columns", {}, DESCRIPTORS.map(box)),
      reminder(),
      mine(),
      h(
        "div.columns",
        {},
        panel(t("haveCode"), "ticket", codeForm()),
        tables?.(),
        panel(
          t("tournaments"),
          "crown",
          h("div.options", later.trigger, later.tournaments?.()),
          link("button", "/tournaments", art("trophy"), t("allTournaments")),
        ),
        publicPanels.map((view) => view()),
        later.challenges?.ready?.whom(),
      ),
      h(
        "footer.row",
        {},
        isPublic && link("button", "/statistics", art("chart"), t("statistics")),
        GAME_PAGES.map(({ address, icon, title }) =>
          link("button", address, art(icon), translate(title)),
        ),
        link("button", "/classes", art("people"), t("myClasses")),
        h("a.button.plain", { href: "/graphql" }, t("api")),
      ),
    );

  if (isPublic) return home;
  const part = import("../on-demand/site/entrance.js");
  return viewOnDemand(
    part.then(({ entrance }) => entrance(signal, home, mine)),
    loading,
  );
}

/**
 * What the first load leaves out. It comes when the element with the props `trigger` is scrolled
 * to, or as soon as somebody is signed in, since a challenge may be waiting for them.
 * @param {AbortSignal} signal
 */
function laterParts(signal) {
  // With this margin, an element that has been scrolled past counts too.
  const observer = new IntersectionObserver(
    (seen) => seen.some((each) => each.isIntersecting) && load(),
    {
      rootMargin: "10000px 0px 0px",
    },
  );
  /** @type {{trigger: object, tournaments?: () => View, challenges?: {ready?: Record<"pending" | "whom", () => View>}}} */
  const parts = {
    // The key makes a new element for each visit, even from the home page to itself.
    trigger: { key: Math.random(), created: observer.observe.bind(observer) },
  };

  function load() {
    parts.tournaments ??= viewOnDemand(
      import("../on-demand/tournaments/lists.js").then(({ homeList }) => homeList(signal)),
    );
    if (site.isPrivate) return;
    parts.challenges ??= onDemand(
      import("../on-demand/challenges/home.js").then(({ challenges }) => challenges(signal)),
    );
  }

  if (session()) load();
  sessionEvents.addEventListener("change", load, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  return parts;
}

/** Other browsers need not load it. @param {AbortSignal} signal */
function reminderIfNeeded(signal) {
  if (!isStorageShortLived()) return () => null;
  return viewOnDemand(
    import("../on-demand/account/reminder.js").then(({ guestReminder }) => guestReminder(signal)),
  );
}
