// Starts the client, and gives each address its screen.

import { conductView, explainsRefusal, followConduct } from "./net/conduct.js";
import { isStalled, Refused } from "./net/http.js";
import { checkSession, renewIfDue, session, sessionEvents } from "./net/session.js";
import { isOffline, socketEvents, stayConnected } from "./net/socket.js";
import { gamePage } from "./screens/game.js";
import { homePage } from "./screens/home.js";
import { askForCodePage, joinPage, notFoundPage } from "./screens/join.js";
import { newTablePage } from "./screens/new-table.js";
import { DESCRIPTORS, GAME_PAGES } from "./table/descriptors.js";
import { closeDialog, dialogView } from "./ui/dialog.js";
import { h, mount, redraw } from "./ui/dom.js";
import { keepFocus } from "./ui/keyboard.js";
import { joinedLesson, lessonAddressInstead } from "./ui/lesson-lock.js";
import { link } from "./ui/navigation.js";
import { addRefusalMessages, noticeView, refusalMessage, showNotice } from "./ui/notices.js";
import { viewOnDemand } from "./ui/on-demand.js";
import { bannerView, followSite, openAbout, site, siteFooter } from "./ui/site.js";
import { repeat } from "./ui/time.js";
import { updateTitle } from "./ui/title.js";
import { art, button, loading } from "./ui/widgets.js";
import { switchLanguage, t } from "./words/index.js";

const RENEWAL_CHECK_MILLISECONDS = 5000;

/** A screen that the first load leaves out. @param {() => Promise<{page: Page | AsyncPage}>} load @returns {Page} */
const onDemand = (load) => (route) =>
  viewOnDemand(
    load().then(({ page }) => (route.signal.aborted ? loading : page(route))),
    loading,
  );

/** @param {Page} page */
const ifPublic = (page) => (site.isPrivate ? notFoundPage : page);

const SLUG = `(${DESCRIPTORS.map(({ slug }) => slug).join("|")})`;

/** Patterns of whole addresses. The server's PAGES lists the same ones. @type {[string, Page][]} */
const PAGES = [
  ["/", homePage],
  ["/me", onDemand(() => import("./screens/on-demand/profile.js"))],
  ["/statistics", ifPublic(onDemand(() => import("./on-demand/statistics/page.js")))],
  [`/new/${SLUG}`, newTablePage],
  [`/match/${SLUG}`, ifPublic(onDemand(() => import("./screens/on-demand/match.js")))],
  [`/how/${SLUG}`, onDemand(() => import("./screens/on-demand/how.js"))],
  ["/join", askForCodePage],
  ["/join/([^/]+)", joinPage],
  ["/games/([^/]+)/replay", onDemand(() => import("./screens/on-demand/replay.js"))],
  ["/games/([^/]+)", gamePage],
];
// Each of these is given the rest of its address.
const SECTIONS = ["classes", "lessons", "site", "tournaments", "moderation"].map((name) => ({
  address: `/${name}(?:/(.*?))?`,
  load: () => /** @type {Promise<{page: Page}>} */ (import(`./on-demand/${name}/page.js`)),
}));
for (const { address, load } of [...GAME_PAGES, ...SECTIONS])
  PAGES.unshift([address, onDemand(load)]);
for (const { messages } of DESCRIPTORS) if (messages) addRefusalMessages(messages);

const banPage = onDemand(() => import("./on-demand/moderation/player/ban.js"));

let isBanned = false;
let leaving = new AbortController();
/** @type {() => View} */
let screen = () => null;

function open() {
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
  const instead = lessonAddressInstead();
  if (instead) history.replaceState(null, "", instead);
  const match = (/** @type {string} */ pattern) => location.pathname.match(`^${pattern}/?$`);
  const [pattern, page] = PAGES.find(([each]) => match(each)) ?? ["", notFoundPage];
  const part = match(pattern)?.[1] ?? "";
  const route = { part, query: new URLSearchParams(location.search), signal: leaving.signal };
  // A banned player can still read the site's rules, and find whom to write to.
  screen = (isBanned && !match("/site(/.*)?") ? banPage : page)(route);
  scrollTo(0, 0);
  redraw();
}

/** A banned player's socket is refused, so the ban lasts for as long as that is closed. @param {boolean} value */
function setBanned(value) {
  if (value === isBanned) return;
  isBanned = value;
  if (isBanned) showNotice("");
  open();
}

function view() {
  const offline =
    ((isOffline() && !isBanned) || isStalled()) &&
    h("p.offline", {}, art("hourglass", "rocking"), t("offline"));
  const isInLesson = joinedLesson.read() !== null;
  const brand = [art("pawn-RED"), h("span", {}, site.name)];
  return [
    bannerView(),
    h(
      "header.top",
      {},
      isInLesson ? h("span.brand", {}, brand) : link("brand", "/", brand),
      button(t("otherLanguage"), switchLanguage, { class: "plain", key: "language" }),
      button(t("aboutSite"), () => openAbout(), { class: "plain about", key: "about" }),
      !isInLesson &&
        link(
          "button plain me",
          "/me",
          art("person"),
          h("span", {}, session()?.player.name ?? t("profile")),
        ),
    ),
    h("div.connection", { role: "status" }, offline),
    h("main", { key: location.pathname }, screen()),
    siteFooter(),
    !isBanned && conductView(),
    noticeView(),
    dialogView(),
  ];
}

function afterDrawing() {
  updateTitle();
  keepFocus();
}

/** An upgrade closes every socket, so each new connection checks the server's release. */
async function reloadIfUpgraded() {
  const response = await fetch("/static/release");
  if (response.ok && (await response.text()) !== document.body.dataset.release) location.reload();
}

addEventListener("popstate", open);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  const { refusal } = event.reason;
  const isExplained = (isBanned && refusal.reason === "BANNED") || explainsRefusal(refusal);
  if (!isExplained) showNotice(refusalMessage(refusal));
});
socketEvents.addEventListener("open", () => {
  setBanned(false);
  Promise.allSettled([reloadIfUpgraded(), checkSession()]).then(redraw);
});
sessionEvents.addEventListener("banned", () => setBanned(isOffline()));
sessionEvents.addEventListener("change", redraw);

stayConnected();
followSite();
followConduct();
repeat(RENEWAL_CHECK_MILLISECONDS, new AbortController().signal, () => isBanned || renewIfDue());
mount(/** @type {HTMLElement} */ (document.getElementById("app")), view, afterDrawing);
open();
