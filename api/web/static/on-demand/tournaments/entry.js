// The viewer's own part: the way in, what they are waiting for, and the way out and back.

import { confirmThen } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { play } from "../../ui/sound.js";
import { art, button, field, form, panel } from "../../ui/widgets.js";
import { mutate } from "./commands.js";
import { entrantName, isInLastRound, isOver, timeLeft } from "./labels.js";
import { counted, t } from "./words.js";

/**
 * @param {GameRef} ref
 * @param {import("./shown-game.js").ShownGame} shownGame
 * @param {import("./live-turns.js").LiveTurns} turns
 */
export function entryPanel(ref, shownGame, turns) {
  let wasAwaited = false;

  /** @param {string | null | undefined} nickname */
  const join = (nickname) =>
    mutate("joinTournament", {
      tournamentId: ref.id,
      inviteCode: ref.code,
      nickname: nickname?.trim() || null,
    });
  const leave = () => mutate("leaveTournament", { tournamentId: ref.id });

  /** @param {Tournament} tournament @param {boolean} isHost */
  function wayIn(tournament, isHost) {
    const { status, visibility, format } = tournament;
    if (isInLastRound(tournament)) return !isHost && h("p.callout", {}, t("tooLate"));
    const nickname = { name: "nickname", maxlength: 20, autocomplete: "off" };
    return panel(
      t(isHost ? "playToo" : "comeAndPlay"),
      "hand",
      !isHost && h("p", {}, t(`about.${format}`)),
      status === "RUNNING" && h("p", {}, t("joinLate")),
      form(
        (values) => join(values.nickname),
        t("enter"),
        visibility === "PRIVATE" && field(t("yourNickname"), nickname),
      ),
    );
  }

  /** For somebody who has left their table to look at the tournament. @param {NonNullable<TournamentEntry["game"]>} game */
  function wayBackToGame({ id, myColors }) {
    const isAwaited = myColors.some((color) => turns.of(id).waitingFor?.includes(color));
    if (isAwaited && !wasAwaited) play("turn");
    wasAwaited = isAwaited;
    return h(
      "div.callout.tournament-recall",
      { class: isAwaited && "awaited" },
      h("b", { role: "status" }, t(isAwaited ? "yourTurn" : "gameGoesOn")),
      button(t("backToGame"), () => shownGame.resume(), {
        icon: "play",
        class: "go",
        "data-next": true,
      }),
    );
  }

  /** @param {Tournament} tournament @param {Entrant} entrant */
  function action(tournament, { state, nickname }) {
    if (isOver(tournament) || state === "REMOVED") return null;
    if (state === "STEPPED_OUT")
      return button(t("comeBack"), () => join(nickname), {
        icon: "play",
        class: "go big",
        "data-next": true,
      });
    if (tournament.status === "OPEN") return button(t("withdraw"), leave, { icon: "flag" });
    return button(t("stepOut"), () => confirmThen(t("stepOutQuestion"), leave), { icon: "flag" });
  }

  /** @param {Tournament} tournament @param {TournamentEntry} entry */
  return (tournament, { entrant, game, isHost }) => {
    if (!entrant) return !isOver(tournament) && !tournament.forBots && wayIn(tournament, isHost);
    if (tournament.status === "CANCELLED") return null;
    const [picture, news, advice] = situation(tournament, entrant);
    const { rank, points, waitsUntil, state } = entrant;
    const place = { rank, count: tournament.entrantCount, points: counted("points", points) };
    return [
      game && shownGame.isSetAside && wayBackToGame(game),
      h(
        "section.panel.tournament-entry",
        { "data-state": state },
        h("h2", {}, art("person"), entrantName(entrant)),
        h(
          "div.whom",
          {},
          art(picture, picture === "hourglass" ? "rocking" : ""),
          h("div", { role: "status" }, h("b", {}, news), advice && h("p", {}, advice)),
          state === "PENALTY" && waitsUntil && h("b", { role: "timer" }, timeLeft(waitsUntil)),
        ),
        tournament.status !== "OPEN" && state !== "REMOVED" && h("p", {}, t("yourPlace", place)),
        action(tournament, entrant),
      ),
    ];
  };
}

/** @param {Tournament} tournament @param {NonNullable<TournamentEntry["entrant"]>} entrant @returns {[picture: string, news: string, advice?: string]} */
function situation(tournament, { state, rank, missedTurns }) {
  if (state === "REMOVED") return ["no-entry", t("youAreRemoved")];
  if (isOver(tournament)) return ["trophy", t(rank === 1 ? "youWon" : "thanksForPlaying")];
  if (state === "STEPPED_OUT")
    return ["flag", t(missedTurns ? "youMissedTurns" : "youAreOut"), t("keepPoints")];
  if (state === "PLAYING") return ["play", t("youArePlaying")];
  if (state === "BYE") return ["star", t("youHaveABye"), t("stayHere")];
  if (state === "PENALTY") return ["snail", t("youMustWait"), t("stayHere")];
  const { status, tablesPlaying } = tournament;
  if (isInLastRound(tournament))
    return ["hourglass", counted("waitForTables", tablesPlaying), t("podiumNext")];
  return [status === "OPEN" ? "check" : "hourglass", awaited(tournament), t("stayHere")];
}

/** @param {Tournament} tournament */
function awaited({ status, format, waitsUntil, tablesPlaying }) {
  if (status === "OPEN") return t("youAreIn");
  if (format === "ARENA" || waitsUntil) return t("waitForRival");
  return tablesPlaying ? counted("waitForTables", tablesPlaying) : t("waitForRound");
}
