// A game's own address: its waiting room, then its board, then its end.

import { serverNow } from "../net/session.js";
import { blockButton } from "../table/blocking.js";
import { descriptorOf } from "../table/descriptors.js";
import { ending } from "../table/ending.js";
import { seatList, tableLayout } from "../table/layout.js";
import { LiveGame } from "../table/live-game.js";
import { TablePresence } from "../table/presence.js";
import { isHost, nameOf, turnOf } from "../table/seats.js";
import { waitingRoom } from "../table/waiting-room.js";
import { confirmThen } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, link } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { repeat } from "../ui/time.js";
import { art, button, errorScreen, loading } from "../ui/widgets.js";
import { t } from "../words/index.js";

const HURRY_SECONDS = 10;

/** @type {Page} */
export function gamePage({ part: id, query, signal }) {
  const ref = { id, code: query.get("code") };
  const isProjector = query.has("projector");
  const liveGame = new LiveGame(ref, signal, isProjector);
  const presence = new TablePresence(ref, signal);
  const room = waitingRoom(liveGame);
  /** @type {((game: Game) => View) | undefined} */
  let end;
  repeat(500, signal, () => liveGame.game?.deadline && redraw());

  /** @param {Game} game @param {Presenter<any>} presenter */
  function playing(game, presenter) {
    // A projector shows no secret, even when a player or the game master has opened it.
    const staying = game.seats.filter((seat) => !seat.resigned).map((seat) => seat.color);
    const mine = isProjector ? [] : game.myColors.filter((color) => staying.includes(color));
    const mayAct = !liveGame.isBusy && !game.paused;
    const {
      board,
      controls,
      instruction = "",
    } = presenter.draw({
      game,
      events: liveGame.events,
      mine,
      acting: mayAct ? mine.filter((color) => game.waitingFor.includes(color)) : [],
      isGameMaster: !isProjector && Boolean(descriptorOf(game).hostJudges?.(game)) && isHost(game),
      send: (name, input) => liveGame.send(name, input),
      skip: () => liveGame.skip(),
    });
    const parts = {
      status: status(game, mine, game.paused ? "" : instruction),
      controls,
      board: [board, game.paused && pauseOverlay(game)],
      seats: seatList(game, presenter, presence),
      actions: isProjector
        ? link("button plain", gameAddress(id, ref.code), t("leaveProjector"))
        : actions(game, mine),
    };
    return tableLayout(game, parts, isProjector ? "projector" : "");
  }

  /** @param {Game} game */
  function pauseOverlay(game) {
    const resume = () => liveGame.send("resumeGame");
    return h(
      "div.pause-overlay",
      {},
      art("pause", "huge"),
      h("h2", {}, t("paused")),
      hostsPrivateGame(game) &&
        !isProjector &&
        button(t("resume"), resume, { icon: "play", class: "go big", "data-next": true }),
    );
  }

  /** @param {Game} game @param {Color[]} mine */
  function actions(game, mine) {
    const color = mine.find((each) => each === turnOf(game)) ?? mine[0];
    const resign = () =>
      confirmThen(t("resignQuestion", { name: nameOf(game, color) }), () =>
        liveGame.send("leaveGame", { color }),
      );
    const finish = () => confirmThen(t("endQuestion"), () => liveGame.send("endGame"));
    const pause =
      !game.paused && button(t("pause"), () => liveGame.send("pauseGame"), { icon: "pause" });
    const watchers = presence.online?.watchers ?? 0;
    return [
      color && button(t("say"), () => presence.offerPhrases(color), { icon: "speech" }),
      hostsPrivateGame(game) && [pause, button(t("endGame"), finish, { icon: "trophy" })],
      color && button(t("resign"), resign, { icon: "flag" }),
      link(
        "button",
        `${gameAddress(id, ref.code)}${ref.code ? "&" : "?"}projector`,
        art("screen"),
        t("projector"),
      ),
      blockButton(game),
      watchers > 0 && h("span.tag.watchers", {}, art("eye", "", t("watchers")), watchers),
      game.inviteCode &&
        h("span.tag", { translate: "no" }, art("ticket", "", t("code")), game.inviteCode),
    ];
  }

  return () => {
    const { game, presenter, failure } = liveGame;
    if (failure) return errorScreen(refusalMessage(failure));
    if (!game || !presenter) return loading();
    if (game.abortReason) return errorScreen(t(`aborted.${game.abortReason}`));
    if (game.status === "OPEN") return room(game);
    if (game.status === "PLAYING") return playing(game, presenter);
    end ??= ending(ref, presence, presenter, isProjector);
    return end(game);
  };
}

/** @param {Game} game */
const hostsPrivateGame = (game) => isHost(game) && game.visibility === "PRIVATE";

/** @param {Game} game @param {Color[]} mine @param {string} instruction */
function status(game, mine, instruction) {
  const turn = turnOf(game);
  if (!turn) return null;
  const isMine = mine.includes(turn);
  return h(
    "div.status",
    { class: `${turn} ${isMine ? "mine" : ""}` },
    art(`pawn-${turn}`, isMine ? "hopping" : ""),
    h(
      "div",
      {},
      h(
        "h1",
        {},
        isMine && mine.length === 1 ? t("yourTurn") : t("turnOf", { name: nameOf(game, turn) }),
      ),
      h("p", {}, instruction),
    ),
    game.deadline && clock(Date.parse(game.deadline), game.turnSeconds),
  );
}

/** @param {number} deadline @param {number} whole In seconds. */
function clock(deadline, whole) {
  const seconds = Math.max(0, Math.min(whole, Math.ceil((deadline - serverNow()) / 1000)));
  const minutes = Math.ceil(seconds / 60);
  const long = minutes < 100 ? `${minutes}′` : `${Math.ceil(minutes / 60)}h`;
  return h(
    "svg.clock",
    {
      viewBox: "-20 -20 40 40",
      role: "timer",
      "aria-label": t("secondsLeft", { seconds }),
      class: seconds <= HURRY_SECONDS && "hurry",
    },
    h("circle.dial", { r: 18 }),
    h("circle.left", { r: 15, pathLength: whole, "stroke-dasharray": `${seconds} ${whole}` }),
    h("text", { y: 5 }, seconds < 100 ? seconds : long),
  );
}
