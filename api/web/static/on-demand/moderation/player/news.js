// Tells a player, on whichever page is open, of a sanction or that their report was dealt with.

import { request } from "../../../net/api.js";
import { REFUSAL } from "../../../net/documents.js";
import { withRetries } from "../../../net/http.js";
import { h, redraw } from "../../../ui/dom.js";
import { joinedLesson } from "../../../ui/lesson-lock.js";
import { playerName } from "../../../ui/players.js";
import { storedValue } from "../../../ui/storage.js";
import { art, button } from "../../../ui/widgets.js";
import { language } from "../../../words/index.js";
import { inForce, SANCTION_ICONS, styled } from "../presentation.js";
import { headline, terms } from "./sanctions.js";
import { t } from "./words.js";

const ACKNOWLEDGE = `mutation ($ids: [ID!]!) { result: acknowledgeConduct(ids: $ids) { ${REFUSAL} } }`;

/** A mute is told again at each visit, and whenever it stops a phrase. */
const muteTold = storedValue("muteTold", "sessionStorage");
/** Hidden at once, without waiting for the server. @type {Set<string>} */
const acknowledged = new Set();

/** @param {{id: string, isSeen: boolean}} item */
const isNew = ({ id, isSeen }) => !isSeen && !acknowledged.has(id);

/** "You can play again" is untrue of a ban that another has replaced. @param {Sanction[]} sanctions Newest first. */
const worthTelling = (sanctions) =>
  sanctions.filter(
    (each) => each.kind === "WARNING" || each === sanctions.find(({ kind }) => kind === each.kind),
  );

/** @param {{id: string}[]} items */
function acknowledge(items) {
  const ids = items.map(({ id }) => id);
  for (const id of ids) acknowledged.add(id);
  return withRetries(() => request(ACKNOWLEDGE, { ids }));
}

/** @param {string} icon @param {() => unknown} dismiss @param {View[]} text */
const card = (icon, dismiss, ...text) =>
  h(
    "aside.panel.conduct-news",
    { role: "alert", key: icon },
    art(icon),
    h("div", {}, text),
    button(t("understood"), dismiss, { icon: "check", class: "go" }),
  );

/** One thing at a time. @param {Conduct} conduct */
function view({ sanctions, reports }) {
  const { screen } = document.body.dataset;
  if (screen === "projector" || joinedLesson.read()) return null;
  const mute = inForce(sanctions, "MUTE");
  const sanction = worthTelling(sanctions).find(isNew) ?? (mute?.id !== muteTold.read() && mute);
  if (sanction) {
    const dismiss = () => {
      if (sanction === mute) muteTold.write(mute.id);
      return acknowledge([sanction]);
    };
    const icon = sanction.isInForce ? SANCTION_ICONS[sanction.kind] : "shield";
    return card(icon, dismiss, h("b", {}, headline(sanction)), terms(sanction));
  }
  const closed = reports.filter((report) => report.isDealtWith && isNew(report));
  if (!closed.length || screen === "table") return null; // good news can wait for the game's end
  const reported = new Set(closed.map(({ player }) => playerName(player)));
  const names = new Intl.ListFormat(language()).format(reported);
  return card("star", () => acknowledge(closed), h("b", {}, t("reportDealtWith", { names })));
}

/** Whether the mute will be shown, which says more than its refusal. @param {Conduct} conduct */
function repeatMute({ sanctions }) {
  muteTold.write(null);
  redraw();
  return Boolean(inForce(sanctions, "MUTE")) && !joinedLesson.read();
}

export const conductNews = () => styled(Promise.resolve({ view, repeatMute }));
