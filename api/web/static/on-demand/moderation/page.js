// The moderators' console: who may open it, its tabs, and the screen of each address.

import { session, sessionEvents } from "../../net/session.js";
import { subscribe } from "../../net/socket.js";
import { closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { go, link } from "../../ui/navigation.js";
import { refusalMessage } from "../../ui/notices.js";
import { viewOnDemand } from "../../ui/on-demand.js";
import { art, errorScreen, loading } from "../../ui/widgets.js";
import { gameScreen, tablesScreen } from "./console/games.js";
import { playerScreen, searchScreen } from "./console/players.js";
import { QUEUE_LENGTH, queueScreen } from "./console/queue.js";
import { recordScreen } from "./console/record.js";
import { reportScreen } from "./console/report.js";
import { REPORT } from "./console/requests.js";
import { t } from "./console/words.js";
import { styled } from "./presentation.js";

/** @type {{name: "reports" | "players" | "games" | "record", icon: string, list: ConsoleScreen, one?: ConsoleScreen}[]} */
const TABS = [
  { name: "reports", icon: "shield", list: queueScreen, one: reportScreen },
  { name: "players", icon: "magnifier", list: searchScreen, one: playerScreen },
  { name: "games", icon: "eye", list: tablesScreen, one: gameScreen },
  { name: "record", icon: "book", list: recordScreen },
];

/** @type {Page} */
export function page(route) {
  const [name, id = "", ...rest] = route.part.split("/");
  const tab = TABS.find((each) => each.name === (name || "reports"));
  const screen = id ? tab?.one : tab?.list;
  if (!screen || rest.length) return () => errorScreen(t("noSuchPage"));

  /** @type {ReportQueue} */
  const queue = Object.assign(new EventTarget(), { reports: [] });
  /** @type {(() => View) | undefined} */
  let content;
  /** @type {Refusal | undefined} */
  let refusal;

  // Every screen follows the queue, whose end is what tells that the role has been revoked.
  subscribe(route.signal, {
    query: `subscription { reportQueue(first: ${QUEUE_LENGTH}) ${REPORT} }`,
    next(reports) {
      queue.reports = reports;
      queue.dispatchEvent(new Event("change"));
      content ??= screen({ ...route, id, queue });
    },
    failed(reason) {
      refusal = reason;
      closeDialog();
    },
  });
  const viewer = session()?.player.id;
  const reopen = () => viewer !== session()?.player.id && go(location.href, { replace: true });
  sessionEvents.addEventListener("change", reopen, { signal: route.signal });

  /** @param {(typeof TABS)[number]} each */
  function tabLink(each) {
    const count = each.name === "reports" && queue.reports.length;
    const view = link(
      each === tab ? "button sunny" : "button",
      `/moderation/${each.name}`,
      art(each.icon),
      h("span", {}, t(`tab.${each.name}`)),
      count ? h("span.tag", {}, count < QUEUE_LENGTH ? count : `${count}+`) : null,
    );
    view.props["aria-current"] = each === tab && "page";
    return view;
  }

  function view() {
    if (refusal) return closed(refusal, content !== undefined);
    if (!content) return loading();
    const tabs = h("nav.console-tabs", { "aria-label": t("moderation") }, TABS.map(tabLink));
    return h("div.console", {}, tabs, content());
  }
  return viewOnDemand(styled(Promise.resolve(view)), loading);
}

/** @param {Refusal} refusal @param {boolean} wasOpen */
function closed(refusal, wasOpen) {
  if (refusal.reason !== "NOT_A_MODERATOR") return errorScreen(refusalMessage(refusal));
  return errorScreen(t(wasOpen ? "revoked" : "moderatorsOnly"), [
    h("p", {}, t(wasOpen ? "revokedNote" : "moderatorsOnlyNote")),
    h(
      "div.row",
      {},
      link("button go", "/", art("home"), t("backHome")),
      !wasOpen && link("button", "/me", art("key"), t("signInAsModerator")),
    ),
  ]);
}
