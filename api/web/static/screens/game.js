// A game: its waiting room, then its board, then its end. It has an address of its own, and a lesson
// or a tournament shows it inside their page.

import { holdAttention } from "../table/attention.js";
import { descriptorOf } from "../table/descriptors.js";
import { seatList, tableLayout } from "../table/layout.js";
import { LiveGame } from "../table/live-game.js";
import { lostSeatFinder } from "../table/lost-seat.js";
import { squareButton, tableMenu } from "../table/menu.js";
import { renameButton } from "../table/naming.js";
import { isOrganized, organizerLink } from "../table/organizer.js";
import { firstGamePointer } from "../table/pointer.js";
import { TablePresence } from "../table/presence.js";
import { safetyButtons, seatReportButton } from "../table/safety.js";
import { hostName, isHost, nameOf, turnOf } from "../table/seats.js";
import { status } from "../table/status.js";
import { waitingRoom } from "../table/waiting-room.js";
import { confirmThen } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { gameAddress, link, projectorAddress } from "../ui/navigation.js";
import { refusalMessage } from "../ui/notices.js";
import { onDemand } from "../ui/on-demand.js";
import { muteButton } from "../ui/sound.js";
import { repeat } from "../ui/time.js";
import { art, button, errorScreen, loading } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** @type {Page} */
export const gamePage = ({ part: id, query, signal }) =>
  gameScreen({ id, code: query.get("code") }, signal, { isProjector: query.has("projector") });

/**
 * @param {GameRef} ref @param {AbortSignal} signal Closes it.
 * @param {{isProjector?: boolean, organizer?: OrganizerParts}} [options]
 * @returns {() => View}
 */
export function gameScreen(ref, signal, { isProjector = false, organizer } = {}) {
  const { id } = ref;
  const liveGame = new LiveGame(ref, signal, isProjector);
  const presence = new TablePresence(ref, signal);
  const findLostSeat = lostSeatFinder(id);
  const room = waitingRoom(liveGame, presence);
  const menu = tableMenu();
  const follow = holdAttention(isProjector, signal);
  /** @type {(() => View) | undefined} */
  let pointer;
  // Fetched during the game, so that its end needs no wait.
  const endScreen = onDemand(import("../table/on-demand/ending.js"));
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
      seats: seatList(game, presenter, presence, isProjector ? undefined : seatReportButton),
      actions: isProjector ? projectorActions(game) : actions(game, mine),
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
        : game.host && !game.lessonId && h("p", {}, t("hostResumes", { name: hostName(game) })),
    );
  }

  /** @param {Game} game */
  const organizerItems = (game) => (organizer ? organizer.menuItems?.(game) : organizerLink(game));

  /** @param {Game} game */
  function projectorActions(game) {
    const leave = !organizer && link("button", gameAddress(id, ref.code), t("leaveProjector"));
    return menu([muteButton(), leave, organizerItems(game)], !game.lessonId);
  }

  /** @param {Game} game @param {Color[]} mine */
  function actions(game, mine) {
    const color = mine.find((each) => each === turnOf(game)) ?? mine[0];
    const items = game.lessonId ? muteButton() : tableItems(game, color);
    return [
      color && squareButton(t("say"), "speech", () => presence.offerPhrases(color)),
      menu([organizerItems(game), items], !game.lessonId),
    ];
  }

  /** @param {Game} game @param {Color | undefined} color The seat that would give up. */
  function tableItems(game, color) {
    const resign = () =>
      color &&
      confirmThen(t("resignQuestion", { name: nameOf(game, color) }), () =>
        liveGame.send("leaveGame", { color }),
      );
    const finish = () => confirmThen(t("endQuestion"), () => liveGame.send("endGame"));
    const pause =
      !game.paused && button(t("pause"), () => liveGame.send("pauseGame"), { icon: "pause" });
    const watchers = presence.online?.watchers ?? 0;
    const code = ref.code ?? (game.visibility === "PRIVATE" ? game.inviteCode : null);
    return [
      hostsPrivateGame(game) && [pause, button(t("endGame"), finish, { icon: "trophy" })],
      color && button(t("resign"), resign, { icon: "flag" }),
      link("button", projectorAddress(id, code), art("screen"), t("projector")),
      renameButton(game),
      muteButton(),
      safetyButtons(game),
      watchers > 0 && h("span.tag.watchers", {}, art("eye", "", t("watchers")), watchers),
      game.inviteCode &&
        h("span.tag", { translate: "no" }, art("ticket", "", t("code")), game.inviteCode),
    ];
  }

  /** @param {string} message @param {Game | null} game */
  function problem(message, game) {
    const onward = organizer
      ? organizer.endActions(game)
      : game && organizerLink(game, "button go");
    return errorScreen(message, organizer || onward ? h("div.row", {}, onward) : undefined);
  }

  return () => {
    const { presenter, failure } = liveGame;
    const game = liveGame.game && presence.withNicknames(liveGame.game);
    const isPlaying = game?.status === "PLAYING" && !failure;
    enterScreen(isPlaying ? (isProjector ? "projector" : "table") : (game?.status ?? ""));
    follow(failure ? null : game);
    if (game && !liveGame.isBusy && !isUpToMe(game)) organizer?.onIdle?.();
    const lostSeat = isProjector ? null : findLostSeat(game, failure);
    if (failure) return problem(refusalMessage(lostSeat ?? failure), game);
    if (!game || !presenter) return loading();
    if (game.abortReason)
      return [
        problem(t(`aborted.${game.abortReason}`), game),
        h("div.row", {}, safetyButtons(game)),
      ];
    if (game.status === "OPEN")
      return lostSeat ? errorScreen(refusalMessage(lostSeat)) : room(game);
    if (game.status === "PLAYING") return playing(game, presenter, lostSeat);
    if (!endScreen.ready) return (endScreen.failure ?? loading)();
    end ??= endScreen.ready.ending(ref, presence, presenter, isProjector, organizer);
    return end(game);
  };
}

/** @param {Game} game */
const isUpToMe = (game) =>
  game.status === "PLAYING" &&
  game.myColors.some((color) => color === turnOf(game) || game.waitingFor.includes(color));

/** @param {Game} game */
const hostsPrivateGame = (game) =>
  isHost(game) && game.visibility === "PRIVATE" && !isOrganized(game);

/** The screens of a game share one address. Each starts at its top, and CSS can tell them apart. @param {string} name */
function enterScreen(name) {
  if (document.body.dataset.screen === name) return;
  document.body.dataset.screen = name;
  scrollTo(0, 0);
}
