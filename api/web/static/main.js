// Starts the client, and gives each address its screen.

import { isStalled, Refused } from "./net/http.js";
import { checkSession, renewIfDue, session, sessionEvents } from "./net/session.js";
import { isOffline, socketEvents, stayConnected } from "./net/socket.js";
import { gamePage } from "./screens/game.js";
import { homePage } from "./screens/home.js";
import { howPage } from "./screens/how.js";
import { askForCodePage, joinPage, notFoundPage } from "./screens/join.js";
import { matchPage } from "./screens/match.js";
import { newTablePage } from "./screens/new-table.js";
import { profilePage } from "./screens/profile.js";
import { replayPage } from "./screens/replay.js";
import { DESCRIPTORS, GAME_PAGES } from "./table/descriptors.js";
import { closeDialog, dialogView } from "./ui/dialog.js";
import { h, mount, redraw } from "./ui/dom.js";
import { keepFocus } from "./ui/keyboard.js";
import { link } from "./ui/navigation.js";
import { addRefusalMessages, noticeView, refusalMessage, showNotice } from "./ui/notices.js";
import { viewOnDemand } from "./ui/on-demand.js";
import { repeat } from "./ui/time.js";
import { updateTitle } from "./ui/title.js";
import { art, button, loading } from "./ui/widgets.js";
import { switchLanguage, t } from "./words/index.js";

const RENEWAL_CHECK_MILLISECONDS = 5000;

/** @type {Page} */
const statisticsPage = () =>
  viewOnDemand(
    import("./on-demand/statistics/page.js").then((module) => module.statisticsPage()),
    loading,
  );

const SLUG = `(${DESCRIPTORS.map(({ slug }) => slug).join("|")})`;

/** Patterns of whole addresses. The server's PAGES lists the same ones. @type {[string, Page][]} */
const PAGES = [
  ["/", homePage],
  ["/me", profilePage],
  ["/statistics", statisticsPage],
  [`/new/${SLUG}`, newTablePage],
  [`/match/${SLUG}`, matchPage],
  [`/how/${SLUG}`, howPage],
  ["/join", askForCodePage],
  ["/join/([^/]+)", joinPage],
  ["/games/([^/]+)/replay", replayPage],
  ["/games/([^/]+)", gamePage],
];
// Each of these is given the rest of its address.
const SECTIONS = ["classes", "lessons", "tournaments"].map((name) => ({
  address: `/${name}(?:/(.*?))?`,
  load: () => /** @type {Promise<{page: Page}>} */ (import(`./on-demand/${name}/page.js`)),
}));
for (const { address, load } of [...GAME_PAGES, ...SECTIONS]) {
  /** @type {Page} */
  const open = (route) =>
    viewOnDemand(
      load().then(({ page }) => page(route)),
      loading,
    );
  PAGES.unshift([address, open]);
}
for (const { messages } of DESCRIPTORS) if (messages) addRefusalMessages(messages);

let leaving = new AbortController();
/** @type {() => View} */
let screen = () => null;

function open() {
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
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
  return [
    h(
      "header.top",
      {},
      link("brand", "/", art("pawn-RED"), "Tablée"),
      button(t("otherLanguage"), switchLanguage, { class: "plain", key: "language" }),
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
