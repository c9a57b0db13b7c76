// A table before the start: its seats, and how to invite somebody.

import { randomHex } from "../fairness/bytes.js";
import { saveEvidence } from "../fairness/evidence.js";
import { h } from "../ui/dom.js";
import { go, link } from "../ui/navigation.js";
import { art, button, choice, field, panel } from "../ui/widgets.js";
import { t, translate } from "../words/index.js";
import { blockButton } from "./blocking.js";
import { descriptorOf } from "./descriptors.js";
import { BOT_LEVELS, COLORS, isHost, nameOf } from "./seats.js";

/** @param {import("./live-game.js").LiveGame} liveGame */
export function waitingRoom(liveGame) {
  let nickname = "";
  /** @type {BotLevel} */
  let level = "EASY";
  /** @type {Color | null} */
  let firstColor = null;

  /** @param {Game} game @param {Color} color */
  async function sit(game, color) {
    const entropy = randomHex();
    const seat = {
      color,
      entropy,
      nickname: nickname.trim() || null,
      extraSeat: game.myColors.length > 0,
    };
    if (!(await liveGame.send("joinGame", { ...seat, inviteCode: liveGame.ref.code }))) return;
    saveEvidence({ id: game.id, entropy });
    nickname = "";
  }

  /** @param {Game} game @param {Color} color */
  function place(game, color) {
    const isTaken = game.seats.some((seat) => seat.color === color);
    const isMine = game.myColors.includes(color);
    if (!isTaken && isFull(game)) return null;
    const free = [
      maySit(game) &&
        button(t(game.myColors.length ? "sitAnother" : "sitHere"), () => sit(game, color), {
          class: isMember(game) ? "" : "go",
        }),
      mayAddBot(game) &&
        button(t("addBot"), () => liveGame.send("addBot", { color, level }), { icon: "robot" }),
    ];
    const mayFree = isMine ? game.myColors.length > 1 : isHost(game);
    const taken = [
      h("b", {}, nameOf(game, color)),
      isMine && h("small", {}, t("onThisDevice")),
      mayFree &&
        button(
          t("freeSeat"),
          () => liveGame.send(isMine ? "leaveGame" : "removePlayer", { color }),
          { class: "plain" },
        ),
    ];
    return h(
      "li.place",
      { key: color, class: `${color} ${isTaken ? "taken" : "free"}` },
      art(`pawn-${color}`, "huge", t(`pawn.${color}`)),
      isTaken ? taken : free,
    );
  }

  /** @param {Game} game */
  function nicknameField(game) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      nickname = target.value;
    };
    return (
      maySit(game) &&
      game.visibility === "PRIVATE" &&
      field(t("nickname"), { value: nickname, maxlength: 20, autocomplete: "off", oninput })
    );
  }

  /** @param {Game} game */
  function options(game) {
    /** @type {[Color | null, View][]} */
    const starters = game.seats.map(({ color }) => [
      color,
      art(`pawn-${color}`, "", nameOf(game, color)),
    ]);
    if (!starters.some(([color]) => color === firstColor)) firstColor = null;
    return [
      isMember(game) && nicknameField(game),
      mayAddBot(game) &&
        choice(
          t("botLevel"),
          BOT_LEVELS.map((each) => [each, t(`level.${each}`)]),
          level,
          (each) => {
            level = each;
          },
        ),
      mayStart(game) &&
        descriptorOf(game).hostPicksFirst &&
        !game.rated &&
        choice(t("whoStarts"), [[null, t("drawn")], ...starters], firstColor, (color) => {
          firstColor = color;
        }),
    ];
  }

  async function leave() {
    if (await liveGame.send("leaveGame")) go("/");
  }

  return (/** @type {Game} */ game) =>
    h(
      "div.columns.room",
      {},
      h(
        "section.panel",
        {},
        heading(game),
        !isMember(game) && nicknameField(game),
        h("p", {}, t(guidance(game))),
        h(
          "ul.places",
          {},
          COLORS.map((color) => place(game, color)),
        ),
        h(
          "div.row",
          {},
          mayStart(game) &&
            button(t("start"), () => liveGame.send("startGame", { firstColor }), {
              icon: "play",
              class: "go big",
              disabled: hasTooFew(game),
            }),
          isMember(game)
            ? button(t("leaveTable"), leave, { class: "plain" })
            : link("button", "/", art("home"), t("backHome")),
          blockButton(game),
        ),
        h("div.options", {}, options(game)),
      ),
      game.inviteCode && !game.rematchOf && invitation(game.inviteCode),
    );
}

/** @param {Game} game */
function heading(game) {
  const { name, variantName } = descriptorOf(game);
  const tags = [variantName?.(game), game.rated && t("rated")];
  return h(
    "h1",
    {},
    translate(name),
    tags.map((text) => text && h("small.tag", {}, text)),
  );
}

/** @param {Game} game */
const hasTooFew = (game) => game.seats.length < Math.min(...descriptorOf(game).seatCounts);
/** @param {Game} game */
const isFull = (game) => game.seats.length >= game.maxPlayers;
/** @param {Game} game */
const isMember = (game) => isHost(game) || game.myColors.length > 0;
/** @param {Game} game */
const mayStart = (game) => isHost(game) && !game.rematchOf;
/** @param {Game} game */
const mayAddBot = (game) =>
  descriptorOf(game).hasBots && isHost(game) && !game.rated && !isFull(game);

/** @param {Game} game */
function maySit(game) {
  if (isFull(game) || (descriptorOf(game).hostJudges?.(game) && isHost(game))) return false;
  return game.myColors.length === 0 || (game.visibility === "PRIVATE" && !game.rematchOf);
}

/** @param {Game} game */
function guidance(game) {
  if (!isMember(game)) return isFull(game) ? "tableFull" : "pickPawn";
  if (game.rematchOf) return "waitingForRematch";
  if (!isHost(game)) return "waitingForHost";
  return hasTooFew(game) ? "waitingForPlayers" : "readyToStart";
}

/** @param {string} code */
function invitation(code) {
  const address = `${location.origin}/join/${code}`;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return panel(
    t("invite"),
    "ticket",
    h("p.code", { translate: "no" }, `${code.slice(0, 4)}-${code.slice(4)}`),
    h("img.qr", { src: `/static/qr.svg?link=${encodeURIComponent(address)}`, alt: t("qrCode") }),
    field(t("inviteLink"), { value: address, readonly: true, onfocus }),
    isLocal && h("p.quiet", {}, t("localOnly")),
  );
}
