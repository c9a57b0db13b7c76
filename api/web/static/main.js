// Starts the client, and gives each address its screen.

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

const SLUG = `(${DESCRIPTORS.map(({ slug }) => slug).join("|")})`;

/** Patterns of whole addresses. The server's PAGES lists the same ones. @type {[string, Page][]} */
const PAGES = [
  ["/", homePage],
  ["/me", onDemand(() => import("./screens/on-demand/profile.js"))],
  ["/statistics", onDemand(() => import("./on-demand/statistics/page.js"))],
  [`/new/${SLUG}`, newTablePage],
  [`/match/${SLUG}`, onDemand(() => import("./screens/on-demand/match.js"))],
  [`/how/${SLUG}`, onDemand(() => import("./screens/on-demand/how.js"))],
  ["/join", askForCodePage],
  ["/join/([^/]+)", joinPage],
  ["/games/([^/]+)/replay", onDemand(() => import("./screens/on-demand/replay.js"))],
  ["/games/([^/]+)", gamePage],
];
// Each of these is given the rest of its address.
const SECTIONS = ["classes", "lessons", "tournaments"].map((name) => ({
  address: `/${name}(?:/(.*?))?`,
  load: () => /** @type {Promise<{page: Page}>} */ (import(`./on-demand/${name}/page.js`)),
}));
for (const { address, load } of [...GAME_PAGES, ...SECTIONS])
  PAGES.unshift([address, onDemand(load)]);
for (const { messages } of DESCRIPTORS) if (messages) addRefusalMessages(messages);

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
  screen = page({ part, query: new URLSearchParams(location.search), signal: leaving.signal });
  scrollTo(0, 0);
  redraw();
}

function view() {
  const offline =
    (isOffline() || isStalled()) && h("p.offline", {}, art("hourglass", "rocking"), t("offline"));
  const isInLesson = joinedLesson.read() !== null;
  const brand = [art("pawn-RED"), "Tablée"];
  return [
    h(
      "header.top",
      {},
      isInLesson ? h("span.brand", {}, brand) : link("brand", "/", brand),
      button(t("otherLanguage"), switchLanguage, { class: "plain", key: "language" }),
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
  showNotice(refusalMessage(event.reason.refusal));
});
socketEvents.addEventListener("open", () =>
  Promise.allSettled([reloadIfUpgraded(), checkSession()]).then(redraw),
);
sessionEvents.addEventListener("change", redraw);

stayConnected();
repeat(RENEWAL_CHECK_MILLISECONDS, new AbortController().signal, renewIfDue);
mount(/** @type {HTMLElement} */ (document.getElementById("app")), view, afterDrawing);
open();
