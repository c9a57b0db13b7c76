// The search for a player, and a player's games, reports and sanctions.

import { LISTING, SANCTION } from "../../../net/documents.js";
import { h } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { field, form, panel } from "../../../ui/widgets.js";
import { dateAndTime, SANCTION_ICONS } from "../presentation.js";
import { sanctionButtons } from "./actions.js";
import {
  gameList,
  mainPanel,
  missing,
  playerAddress,
  reportRow,
  rows,
  sanctionTitle,
  summary,
  tag,
} from "./parts.js";
import { PLAYER, REPORT, Reading, read } from "./requests.js";
import { t } from "./words.js";

const MOST_FOUND = 50;
const MAX_NAME_LENGTH = 60;
const SANCTIONS = `player ${PLAYER} isModerator sanctions ${SANCTION}`;
const FILE = `player(id: $id) {
  ${SANCTIONS} createdAt isGuest pastNames wait { cause until } reports ${REPORT} games { ${LISTING} }
}`;

/** @param {string} id @returns {Promise<Pick<PlayerFile, "player" | "isModerator" | "sanctions"> | null>} */
export const readSanctions = (id) => read(`player(id: $id) { ${SANCTIONS} }`, { id });

/** Those in force. @param {Sanction[]} sanctions */
export const sanctionTags = (sanctions) =>
  sanctions.map((each) => each.isInForce && h("span.tag.in-force", {}, sanctionTitle(each)));

/** The name is in the address, so that Back finds the results again. @type {ConsoleScreen} */
export function searchScreen({ query }) {
  let typed = query.get("name") ?? "";
  /** @type {{name: string, players: Reading<Player[]>} | null} */
  let results = null;

  function search() {
    const name = typed.trim();
    history.replaceState(null, "", name ? `?${new URLSearchParams({ name })}` : location.pathname);
    const find = () => read(`findPlayers(name: $name) ${PLAYER}`, { name });
    results = name ? { name, players: new Reading(find) } : null;
  }
  search();

  /** @param {Player} player */
  const row = (player) =>
    h(
      "li",
      { key: player.id },
      // Two players may have one name.
      link("entry", playerAddress(player), summary("person", player.name, player.id.slice(0, 8))),
    );

  return () =>
    mainPanel(
      t("findPlayer"),
      "magnifier",
      form(
        search,
        t("searchPlayers"),
        field(t("presentOrPastName"), {
          type: "search",
          required: true,
          maxlength: MAX_NAME_LENGTH,
          value: typed,
          oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
            typed = target.value;
          },
        }),
      ),
      h(
        "div.form",
        { "aria-live": "polite" },
        results?.players.view((players) => [
          rows(players, t("nobodyFound", { name: results?.name ?? "" }), row),
          players.length === MOST_FOUND && h("p.quiet", {}, t("firstFound", { count: MOST_FOUND })),
        ]),
      ),
    );
}

/** @type {ConsoleScreen} */
export function playerScreen({ id }) {
  /** @type {Reading<PlayerFile | null>} */
  const reading = new Reading(() => read(FILE, { id }));

  /** @param {PlayerFile} file */
  const identity = ({ player, isGuest, createdAt, pastNames, wait, sanctions, isModerator }) =>
    mainPanel(
      player.name,
      "person",
      h(
        "p.tags",
        {},
        tag(t(isGuest ? "guestSince" : "accountSince", { time: dateAndTime(createdAt) })),
        sanctionTags(sanctions),
        wait && tag(t(`waits.${wait.cause}`, { time: dateAndTime(wait.until) })),
      ),
      pastNames.length > 0 && h("p", {}, t("pastNames", { names: pastNames.join(", ") })),
      h("div.row", {}, sanctionButtons({ player, sanctions, isModerator }, reading.reload)),
    );

  /** @param {ReportListing} report */
  const reportAbout = (report) => reportRow(report, t(report.isOpen ? "stillOpen" : "dealtWith"));

  return () =>
    reading.view((file) => {
      if (!file) return missing(t("noSuchPlayer"));
      const sanctions = rows(file.sanctions, t("noSanctions"), sanctionRow);
      return [
        identity(file),
        h(
          "div.columns",
          {},
          h(
            "div.home",
            {},
            panel(t("sanctions"), "no-entry", sanctions),
            panel(t("tab.reports"), "shield", rows(file.reports, t("noReports"), reportAbout)),
          ),
          panel(t("publicGames"), "die", gameList(file.games, t("noPublicGames"))),
        ),
      ];
    });
}

/** @param {Sanction} sanction */
function sanctionRow(sanction) {
  const { id, kind, reason, at, isInForce } = sanction;
  return h(
    "li.entry",
    { key: id },
    summary(SANCTION_ICONS[kind], sanctionTitle(sanction), reason, dateAndTime(at)),
    kind !== "WARNING" && tag(t(isInForce ? "inForce" : "isOver")),
  );
}
