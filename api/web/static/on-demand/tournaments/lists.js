// The lists of tournaments: at /tournaments, and on the home page.

import { query } from "../../net/api.js";
import { session, sessionEvents } from "../../net/session.js";
import { socketEvents } from "../../net/socket.js";
import { codeForm } from "../../screens/join.js";
import { LiveList } from "../../screens/lists.js";
import { descriptorOf, isKnown } from "../../table/descriptors.js";
import { h, redraw } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { site } from "../../ui/site.js";
import { art, panel } from "../../ui/widgets.js";
import { translate } from "../../words/index.js";
import { tournamentAddress } from "./addresses.js";
import { MY_TOURNAMENTS, PUBLIC_TOURNAMENTS } from "./documents.js";
import { dayAndTime, isOver, termsOf, titleOf } from "./labels.js";
import { counted, t } from "./words.js";

const ON_THE_HOME_PAGE = 5;
const MOST_OF_MINE = 50;

/** @type {Page} */
export function listPage({ signal }) {
  const mine = myTournaments(signal, MOST_OF_MINE);
  const listed = publicTournaments(signal);
  return () =>
    h(
      "div.home",
      {},
      h(
        "div.hello",
        {},
        h("h1", {}, t("tournaments")),
        link("button go", "/tournaments/new", art("plus"), t("hostOne")),
      ),
      h(
        "div.columns.tournament-columns",
        {},
        h(
          "div.home",
          {},
          (site.isPrivate || mine().length > 0) &&
            panel(t("myTournaments"), "person", rows(mine())),
          !site.isPrivate && panel(t("publicTournaments"), "globe", listed.view(rows)),
        ),
        panel(t("haveCode"), "ticket", codeForm()),
      ),
    );
}

/** Those that have not ended, the viewer's own first. @param {AbortSignal} signal */
export function homeList(signal) {
  const mine = myTournaments(signal, ON_THE_HOME_PAGE);
  const listed = publicTournaments(signal);
  return () =>
    listed.view((everybodys) => {
      // Where one is in both lists, the live copy replaces the other.
      const byId = new Map([...mine(), ...everybodys].map((each) => [each.id, each]));
      return rows([...byId.values()].filter((each) => !isOver(each)).slice(0, ON_THE_HOME_PAGE));
    });
}

/** @param {AbortSignal} signal */
function publicTournaments(signal) {
  /** @type {LiveList<TournamentListing>} */
  const listed = new LiveList(signal, PUBLIC_TOURNAMENTS);
  if (site.isPrivate) listed.items = [];
  else listed.follow();
  return listed;
}

/** Read again at each connection, which follows a sleep or a sign-in. @param {AbortSignal} signal @param {number} first */
function myTournaments(signal, first) {
  /** @type {TournamentListing[]} */
  let mine = [];

  async function read() {
    const token = session()?.token;
    const found = token ? (await query(MY_TOURNAMENTS, { first })).myTournaments : [];
    if (token === session()?.token) mine = found;
    redraw();
  }

  read();
  socketEvents.addEventListener("open", read, { signal });
  sessionEvents.addEventListener("change", () => mine.splice(0), { signal });
  return () => mine;
}

/** @param {TournamentListing[]} tournaments */
function rows(tournaments) {
  const known = tournaments.filter(isKnown);
  return known.length ? h("ul.entries", {}, known.map(row)) : h("p.quiet", {}, t("noTournaments"));
}

/** @param {TournamentListing} tournament */
function row(tournament) {
  const { id, status, startsAt, entrantCount } = tournament;
  const { icon, name } = descriptorOf(tournament);
  const terms = [translate(name), ...termsOf(tournament), counted("entrants", entrantCount)];
  const summary = h(
    "span",
    {},
    h("b", {}, titleOf(tournament)),
    status === "OPEN" && h("small", {}, startsAt ? dayAndTime(startsAt) : t("startsOnSignal")),
    h("small.quiet", {}, terms.join(" · ")),
  );
  const note = h("span.tag", {}, t(`status.${status}`));
  return h("li", { key: id }, link("entry", tournamentAddress({ id }), art(icon), summary, note));
}
