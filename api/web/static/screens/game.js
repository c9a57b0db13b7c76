// A game's own address: its waiting room, then its board, then its end.

import { holdAttention } from "../table/attention.js";
import { blockButton } from "../table/blocking.js";
import { descriptorOf } from "../table/descriptors.js";
import { ending } from "../table/ending.js";
import { seatList, tableLayout } from "../table/layout.js";
import { LiveGame } from "../table/live-game.js";
import { lostSeatFinder } from "../table/lost-seat.js";
import { squareButton, tableMenu } from "../table/menu.js";
import { renameButton } from "../table/naming.js";
import { firstGamePointer } from "../table/pointer.js";
import { TablePresence } from "../table/presence.js";
import { hostName, isHost, nameOf, turnOf } from "../table/seats.js";
import { status } from "../table/status.js";
import { waitingRoom } from "../table/waiting-room.js";
import { confirmThen } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, link, projectorAddress } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { muteButton } from "../ui/sound.js";
import { repeat } from "../ui/time.js";
import { art, button, errorScreen, loading } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** @type {Page} */
export function gamePage({ part: id, query, signal }) {
  const ref = { id, code: query.get("code") };
  const isProjector = query.has("projector");
  const liveGame = new LiveGame(ref, signal, isProjector);
  const presence = new TablePresence(ref, signal);
  const findLostSeat = lostSeatFinder(id);
  const room = waitingRoom(liveGame, presence);
  const menu = tableMenu();
  const follow = holdAttention(isProjector, signal);
  /** @type {(() => View) | undefined} */
  let pointer;
  /** @type {((game: Game) => View) | undefined} */
  let end;
  repeat(500, signal, () => liveGame.game?.deadline && redraw());
  signal.addEventListener("abort", () => enterScreen(""));

  /** @param {Game} game @param {Presenter<any>} presenter @param {Refusal | null} lostSeat */
  function playing(game, presenter, lostSeat) {
    // A projector shows no secret, even when a player or the game master has opened it.
    const staying = game.seats.filter((seat) => !seat.resigned).map((seat) => seat.color);
    const mine = isProjector ? [] : game.myColors.filter((color) => staying.includes(color));
    const mayAct = !liveGame.isBusy && !game.paused;
    const {
      board,
      overlay,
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
    const advice = lostSeat ? refusalMessage(lostSeat) : instruction;
    const parts = {
      status: status(game, mine, game.paused ? "" : advice, liveGame.hasWaitingCommand),
      controls,
      board: [board, game.paused && pauseOverlay(game)],
      overlay: !game.paused && overlay,
      seats: seatList(game, presenter, presence),
      actions: isProjector
        ? menu([muteButton(), link("button", gameAddress(id, ref.code), t("leaveProjector"))])
        : actions(game, mine),
    };
    pointer ??= firstGamePointer(descriptorOf(game).slug, presenter.firstSteps ?? [], signal);
    return [tableLayout(game, parts, isProjector ? "live projector" : "live"), pointer()];
  }

  /** @param {Game} game */
  function pauseOverlay(game) {
    const resume = () => liveGame.send("resumeGame");
    return h(
      "div.pause-overlay",
      {},
      art("pause", "huge"),
      h("h2", {}, t("paused")),
      hostsPrivateGame(game) && !isProjector
        ? button(t("resume"), resume, { icon: "play", class: "go big", "data-next": true })
        : game.host && h("p", {}, t("hostResumes", { name: hostName(game) })),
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
    const code = ref.code ?? (game.visibility === "PRIVATE" ? game.inviteCode : null);
    const items = [
      hostsPrivateGame(game) && [pause, button(t("endGame"), finish, { icon: "trophy" })],
      color && button(t("resign"), resign, { icon: "flag" }),
      link("button", projectorAddress(id, code), art("screen"), t("projector")),
      renameButton(game),
      muteButton(),
      blockButton(game),
      watchers > 0 && h("span.tag.watchers", {}, art("eye", "", t("watchers")), watchers),
      game.inviteCode &&
        h("span.tag", { translate: "no" }, art("ticket", "", t("code")), game.inviteCode),
    ];
    return [
      color && squareButton(t("say"), "speech", () => presence.offerPhrases(color)),
      menu(items),
    ];
  }

  return () => {
    const { presenter, failure } = liveGame;
    const game = liveGame.game && presence.withNicknames(liveGame.game);
    const isPlaying = game?.status === "PLAYING" && !failure;
    enterScreen(isPlaying ? (isProjector ? "projector" : "table") : (game?.status ?? ""));
    follow(failure ? null : game);
    const lostSeat = isProjector ? null : findLostSeat(game, failure);
    if (failure) return errorScreen(refusalMessage(lostSeat ?? failure));
    if (!game || !presenter) return loading();
    if (game.abortReason) return errorScreen(t(`aborted.${game.abortReason}`));
    if (game.status === "OPEN")
      return lostSeat ? errorScreen(refusalMessage(lostSeat)) : room(game);
    if (game.status === "PLAYING") return playing(game, presenter, lostSeat);
    end ??= ending(ref, presence, presenter, isProjector);
    return end(game);
  };
}

/** @param {Game} game */
const hostsPrivateGame = (game) => isHost(game) && game.visibility === "PRIVATE";

/** The screens of a game share one address. Each starts at its top, and CSS can tell them apart. @param {string} name */
function enterScreen(name) {
  if (document.body.dataset.screen === name) return;
  document.body.dataset.screen = name;
  scrollTo(0, 0);
}
