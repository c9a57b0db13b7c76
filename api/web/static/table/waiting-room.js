// A table before the start: whom it waits for, and its seats.

import { randomHex } from "../fairness/bytes.js";
import { saveEvidence } from "../fairness/evidence.js";
import { readGame } from "../net/api.js";
import { LISTING } from "../net/documents.js";
import { Refused } from "../net/http.js";
import { session } from "../net/session.js";
import { confirmThen } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, go, link } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { waiting } from "../ui/waiting.js";
import { art, button, choice, field } from "../ui/widgets.js";
import { t, translate } from "../words/index.js";
import { descriptorOf } from "./descriptors.js";
import { invitation } from "./invitation.js";
import { nameButton } from "./naming.js";
import { otherGameButton } from "./other-games.js";
import { safetyButtons } from "./safety.js";
import { BOT_LEVELS, COLORS, hostName, isHost, isMember, nameOf, namesOf } from "./seats.js";

/** @param {import("./live-game.js").LiveGame} liveGame @param {import("./presence.js").TablePresence} presence */
export function waitingRoom(liveGame, presence) {
  let nickname = "";
  /** @type {BotLevel} */
  let level = "EASY";
  /** @type {Color | null} */
  let firstColor = null;
  /** The game that a rematch follows, if the viewer may see it. @type {Listing | null | undefined} */
  let earlier;
  /** Learnt only by asking for a seat, as a block is never announced. @type {Refusal | undefined} */
  let keptOut;

  const offersSeat = (/** @type {Game} */ game) => !keptOut && maySit(game);

  /** @param {string} id */
  async function readEarlier(id) {
    earlier = null;
    earlier = await readGame({ id, code: null }, `{ ${LISTING} }`);
    redraw();
  }

  /** The seats that a rematch keeps for people who are not back. @param {Game} game */
  const keptSeats = (game) =>
    earlier?.seats.filter((seat) => !seat.botLevel && !seatAt(game, seat.color)) ?? [];

  /** @param {Seat[]} seats Of the earlier game. */
  const earlierNames = (seats) =>
    earlier
      ? namesOf(
          earlier,
          seats.map((seat) => seat.color),
        )
      : "";

  /** @param {Game} game @param {Color} color */
  async function sit(game, color) {
    const entropy = randomHex();
    const seat = {
      color,
      entropy,
      nickname: nickname.trim() || null,
      extraSeat: game.myColors.length > 0,
    };
    try {
      if (!(await liveGame.send("joinGame", { ...seat, inviteCode: liveGame.ref.code }))) return;
    } catch (error) {
      if (error instanceof Refused && error.refusal.reason === "TABLE_UNAVAILABLE") {
        keptOut = error.refusal;
      }
      throw error;
    }
    saveEvidence({ id: game.id, entropy });
    nickname = "";
  }

  /** @param {Game} game @param {Seat} seat */
  function takenPlace(game, seat) {
    const { color } = seat;
    const isMine = game.myColors.includes(color);
    const mayFree = isMine ? game.myColors.length > 1 : isHost(game);
    const free = () => liveGame.send(isMine ? "leaveGame" : "removePlayer", { color });
    return [
      h("b", {}, nameOf(game, color)),
      isMine && h("small", {}, t("onThisDevice")),
      nameButton(game, seat),
      mayFree && button(t("freeSeat"), free, { class: "plain" }),
    ];
  }

  /** @param {Game} game @param {Color} color @param {Seat} [kept] */
  function freePlace(game, color, kept) {
    const name = kept ? earlierNames([kept]) : "";
    const addBot = () => liveGame.send("addBot", { color, level });
    const offerBot = () => (kept ? confirmThen(t("giveSeatQuestion", { name }), addBot) : addBot());
    const maySitHere = game.rematchOf ? kept?.player.id === session()?.player.id : maySit(game);
    return [
      kept && [h("b", {}, name), h("small", {}, t("awaited"))],
      !keptOut &&
        maySitHere &&
        button(t(game.myColors.length ? "sitAnother" : "sitHere"), () => sit(game, color), {
          class: isMember(game) ? "" : "go",
        }),
      mayAddBot(game) && button(t("addBot"), offerBot, { icon: "robot" }),
    ];
  }

  /** @param {Game} game @param {Color} color */
  function place(game, color) {
    const seat = seatAt(game, color);
    const isUnused = game.rematchOf ? !(earlier && seatAt(earlier, color)) : isFull(game);
    if (!seat && isUnused) return null;
    const kept = keptSeats(game).find((each) => each.color === color);
    return h(
      "li.place",
      { key: color, class: `${color} ${seat ? "taken" : "free"}` },
      art(`pawn-${color}`, "huge", t(`pawn.${color}`)),
      seat ? takenPlace(game, seat) : freePlace(game, color, kept),
    );
  }

  /** For a newcomer. Anybody else names a seat once it is taken. @param {Game} game */
  function nicknameField(game) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      nickname = target.value;
    };
    return (
      !isMember(game) &&
      offersSeat(game) &&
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
      mayAddBot(game) &&
        choice(
          t("botLevel"),
          BOT_LEVELS.map((each) => [each, t(`level.${each}`)]),
          level,
          (each) => {
            level = each;
          },
        ),
      isHost(game) &&
        !game.rematchOf &&
        descriptorOf(game).hostPicksFirst &&
        !game.rated &&
        choice(t("whoStarts"), [[null, t("drawn")], ...starters], firstColor, (color) => {
          firstColor = color;
        }),
    ];
  }

  /** @param {Game} game @param {string} names Of those whom a rematch awaits. */
  function whom(game, names) {
    if (keptOut) return refusalMessage(keptOut);
    if (game.rematchOf) return names ? t("waitingFor", { names }) : t("waitingForOthers");
    if (!isMember(game)) return t(isFull(game) ? "tableFull" : "pickPawn");
    if (!isHost(game)) return t("waitingForHost", { name: hostName(game) });
    return t(hasTooFew(game) ? "waitingForPlayers" : "readyToStart");
  }

  /** @param {Game} game */
  function notes(game) {
    if (game.rematchOf) return t("waitingForRematch");
    if (isHost(game) || presence.online?.hostConnected !== false) return null;
    const startsByItself = game.visibility === "PUBLIC" && isFull(game);
    return [t("hostIsAway"), startsByItself && t("startsWithoutHost")];
  }

  /** @param {Game} game @param {string} names */
  function onward(game, names) {
    if (!isMember(game)) return !offersSeat(game) && otherGameButton(game);
    if (isHost(game) && !hasTooFew(game)) {
      const start = () => liveGame.send("startGame", { firstColor });
      const label = names ? t("startWithout", { names }) : t("start");
      return button(label, start, { icon: "play", class: names ? "" : "go big" });
    }
    const fillsItself = isHost(game) && game.visibility === "PRIVATE" && !game.rematchOf;
    return fillsItself
      ? button(t("start"), () => {}, { icon: "play", class: "go big", disabled: true })
      : otherGameButton(game, () => liveGame.send("leaveGame"));
  }

  /** @param {Game} game */
  function back(game) {
    if (!isMember(game)) return link("button plain", "/", t("backHome"));
    const address = game.rematchOf ? gameAddress(game.rematchOf) : "/";
    const leave = async () => (await liveGame.send("leaveGame")) && go(address, { replace: true });
    return button(t("leaveTable"), leave, { class: "plain" });
  }

  return (/** @type {Game} */ game) => {
    if (game.rematchOf && earlier === undefined) readEarlier(game.rematchOf);
    const names = earlierNames(keptSeats(game));
    return h(
      "div.columns.room",
      {},
      h(
        "section.panel",
        {},
        heading(game),
        waiting({
          whom: whom(game, names),
          notes: notes(game),
          onward: onward(game, names),
          back: back(game),
        }),
        nicknameField(game),
        h(
          "ul.places",
          {},
          COLORS.map((color) => place(game, color)),
        ),
        game.seeded && h("p.callout", {}, t("seeded")),
        h("div.options", {}, options(game), safetyButtons(game)),
      ),
      game.inviteCode && !game.rematchOf && invitation(game.inviteCode),
    );
  };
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

/** @param {Listing} game @param {Color} color */
const seatAt = (game, color) => game.seats.find((seat) => seat.color === color);
/** @param {Game} game */
const hasTooFew = (game) => game.seats.length < Math.min(...descriptorOf(game).seatCounts);
/** @param {Game} game */
const isFull = (game) => game.seats.length >= game.maxPlayers;
/** @param {Game} game */
function mayAddBot(game) {
  const { hasBots, forbidsBots } = descriptorOf(game);
  return hasBots && !forbidsBots?.(game) && isHost(game) && !game.rated && !isFull(game);
}

/** At any free seat. A rematch keeps each for its own player. @param {Game} game */
function maySit(game) {
  const { hostJudges, forbidsSharing } = descriptorOf(game);
  if (game.rematchOf || isFull(game) || (hostJudges?.(game) && isHost(game))) return false;
  return game.myColors.length === 0 || (game.visibility === "PRIVATE" && !forbidsSharing?.(game));
}
