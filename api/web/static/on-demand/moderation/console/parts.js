// The rows and headings that several of the console's screens have.

import { gameRows } from "../../../screens/lists.js";
import { descriptorOf } from "../../../table/descriptors.js";
import { namesOf } from "../../../table/seats.js";
import { h } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { playerName } from "../../../ui/players.js";
import { art, errorScreen } from "../../../ui/widgets.js";
import { translate } from "../../../words/index.js";
import { dateAndTime, REASON_ICONS } from "../presentation.js";
import { t } from "./words.js";

/** A panel that holds the screen's title. @param {string} title @param {string} icon @param {View[]} children */
export const mainPanel = (title, icon, ...children) =>
  h("section.panel", {}, h("h1", {}, art(icon), title), children);

/** @param {Sanction} sanction */
export function sanctionTitle({ kind, until }) {
  if (kind === "WARNING") return t(kind);
  return `${t(kind)} ${until ? t("until", { time: dateAndTime(until) }) : t("noEnd")}`;
}

/** @param {string} message */
export const missing = (message) =>
  errorScreen(message, link("button go", "/moderation", art("shield"), t("backToQueue")));

/** @template T @param {T[]} items @param {string} ifEmpty @param {(item: T) => View} row */
export const rows = (items, ifEmpty, row) =>
  items.length ? h("ul.entries", {}, items.map(row)) : h("p.quiet", {}, ifEmpty);

/** A row's picture, its title, and the lines under it. @param {string} icon @param {View} title @param {View[]} lines */
export const summary = (icon, title, ...lines) => [
  art(icon),
  h(
    "span",
    {},
    h("b", {}, title),
    lines.map((line) => line && h("small", {}, line)),
  ),
];

/** @param {string | false} text */
export const tag = (text) => text && h("span.tag", {}, text);

/** @param {Player} player */
export const playerAddress = ({ id }) => `/moderation/players/${id}`;

/** An erased player and the server's own bots have no file. @param {Player} player */
export const playerLink = (player) =>
  player.isErased || player.botLevel
    ? playerName(player)
    : link("named", playerAddress(player), player.name);

/** @param {ReportListing} report @param {string | false} note */
export const reportRow = ({ id, at, reason, player }, note) =>
  h(
    "li",
    { key: id },
    link(
      "entry",
      `/moderation/reports/${id}`,
      summary(REASON_ICONS[reason], playerName(player), `${t(reason)} · ${dateAndTime(at)}`),
      tag(note),
    ),
  );

/** @param {Listing[]} games @param {string} ifEmpty */
export const gameList = (games, ifEmpty) =>
  gameRows(games, ifEmpty, (game) => {
    const { icon, name } = descriptorOf(game);
    const colors = game.seats.map((seat) => seat.color);
    const facts = [translate(name), ...gameFacts(game)].join(" · ");
    const content = summary(icon, namesOf(game, colors), facts);
    return h("li", { key: game.id }, link("entry", `/moderation/games/${game.id}`, content));
  });

/** @param {Listing} game */
export const gameFacts = ({ createdAt, status, rated }) => [
  dateAndTime(createdAt),
  t(`game.${status}`),
  ...(rated ? [t("ratedGame")] : []),
];
