// Starts the board that another site frames, at /games/ID/embed.

import "./isolation.js"; // first
import { isStalled, Refused } from "../../net/http.js";
import { checkSession } from "../../net/session.js";
import { isOffline, socketEvents, stayConnected } from "../../net/socket.js";
import { h, mount, redraw } from "../../ui/dom.js";
import { noticeView, refusalMessage, showNotice } from "../../ui/notices.js";
import { updateTitle } from "../../ui/title.js";
import { embeddedBoard } from "./board.js";
import { t } from "./words.js";

const board = embeddedBoard({
  id: location.pathname.split("/")[2],
  code: new URLSearchParams(location.search).get("code"),
});

function view() {
  const offline = (isOffline() || isStalled()) && h("p.offline", {}, t("offline"));
  return [board(), h("div.connection", { role: "status" }, offline), noticeView()];
}

addEventListener("popstate", () => location.reload()); // the server has lost moves
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  showNotice(refusalMessage(event.reason.refusal));
});
// With no token, this only sets the clock.
socketEvents.addEventListener("open", () => Promise.allSettled([checkSession()]).then(redraw));

stayConnected();
mount(/** @type {HTMLElement} */ (document.getElementById("app")), view, updateTitle);
