// How a board and what goes round it are laid out, in play and in a replay.

import { h } from "../ui/dom.js";
import { art } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { descriptorOf } from "./descriptors.js";
import { bubble } from "./presence.js";
import { nameOf, pictureOf, turnOf } from "./seats.js";

/**
 * @param {Game} game
 * @param {Record<"status" | "controls" | "board" | "overlay" | "seats" | "actions", View>} parts
 * @param {string} [classes]
 */
export function tableLayout(game, parts, classes = "") {
  const { status, controls, board, overlay, seats, actions } = parts;
  return h(
    "div.table",
    {
      class: `${descriptorOf(game).slug} ${classes} ${overlay ? "covered" : ""} ${game.seats.length > 3 ? "full" : ""}`,
      "data-version": game.version,
    },
    status,
    h("div.controls", {}, controls),
    h("div.stage", {}, board),
    overlay && h("div.overlay", {}, overlay),
    seats,
    h("div.actions", {}, actions),
  );
}

/**
 * @param {Game} game @param {Presenter<any>} presenter @param {import("./presence.js").TablePresence} [presence]
 * @param {(game: Game, color: Color) => View} [seatButton]
 */
export function seatList(game, presenter, presence, seatButton) {
  const seats = game.seats.map(({ color, resigned, botLevel }) => {
    const isAway =
      game.status === "PLAYING" && presence?.online?.connected.includes(color) === false;
    const note = resigned ? t("resigned") : isAway && t("away");
    const phrase = presence?.phrases.get(color)?.phrase;
    return h(
      "li.seat",
      {
        key: color,
        class: `${color} ${turnOf(game) === color ? "in-turn" : ""} ${note ? "absent" : ""}`,
      },
      art(`pawn-${color}`, "face", t(`pawn.${color}`)),
      h(
        "div.who",
        {},
        botLevel ? art("robot") : pictureOf(game, color),
        h("b", {}, nameOf(game, color)),
        note && h("small", {}, note),
      ),
      h("div.holdings", {}, presenter.holdings?.(game, color)),
      seatButton?.(game, color),
      phrase && bubble(phrase),
    );
  });
  return h("ul.seats", { class: seats.length > 2 && "crowded" }, seats);
}
