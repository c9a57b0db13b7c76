// A finished game, step by step, and the check of its draws.

import { embedSnippet } from "../../on-demand/embed/snippet.js";
import { descriptorOf } from "../../table/descriptors.js";
import { readLog } from "../../table/on-demand/game-log.js";
import { replayOf } from "../../table/on-demand/replay.js";
import { safetyButtons } from "../../table/safety.js";
import { hasEnded } from "../../table/seats.js";
import { redraw } from "../../ui/dom.js";
import { gameAddress, go, link } from "../../ui/navigation.js";
import { refusalMessage, showNotice } from "../../ui/notices.js";
import { art, button, errorScreen, loading } from "../../ui/widgets.js";
import { t } from "../../words/index.js";

/** @type {Page} */
export function page({ part: id, query, signal }) {
  const ref = { id, code: query.get("code") };
  /** @type {() => View} */
  let view = loading;
  readLog(ref)
    .then(
      (log) => {
        if (log?.game.state && hasEnded(log.game)) view = replay(log, signal);
        else if (!log) view = () => errorScreen(t("refusal.NO_SUCH_GAME"));
        else if (!signal.aborted) go(gameAddress(id, ref.code), { replace: true });
      },
      (error) => {
        view = () => errorScreen(refusalMessage(error.refusal));
      },
    )
    .finally(redraw);
  return () => view();
}

/** @param {GameLog} log @param {AbortSignal} signal */
function replay(log, signal) {
  const { game, ref } = log;
  const { view } = replayOf(log, signal, { isReviewed: true });
  /** @type {(() => View) | undefined} */
  let verdict;

  async function check() {
    const [checker, gameAudit] = await Promise.all([
      import("../../on-demand/fairness/verdict.js"),
      descriptorOf(game).audit?.(),
    ]).catch(() => []);
    if (checker) verdict = await checker.checkDice(log, gameAudit?.checkDraws);
    else showNotice(t("notLoaded"));
  }

  return () => [
    view([
      button(t("checkDice"), check, { icon: "die", class: "sunny" }),
      link("button", gameAddress(ref.id, ref.code), art("trophy"), t("results")),
      safetyButtons(game),
    ]),
    verdict?.(),
    embedSnippet(game),
  ];
}
