// Reporting somebody at a table: one tap on a picture, and then the offer to block them.

import { request } from "../../../net/api.js";
import { REFUSAL } from "../../../net/documents.js";
import { withRetries } from "../../../net/http.js";
import { ask, askWith, closeDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { art, button } from "../../../ui/widgets.js";
import { block, nameAt } from "../../blocks.js";
import { REASON_ICONS, styled } from "../presentation.js";
import { t } from "./words.js";

const REPORT = `mutation ($gameId: ID!, $playerId: ID!, $reason: ReportReason!) {
  result: report(gameId: $gameId, playerId: $playerId, reason: $reason) { ${REFUSAL} }
}`;
const REASONS = /** @type {ReportReason[]} */ (Object.keys(REASON_ICONS));

/** @param {Game} game @param {Opponent[]} opponents */
export async function offerToReport(game, opponents) {
  /** @param {Player} player @param {ReportReason} reason */
  async function report(player, reason) {
    closeDialog();
    // The server counts it once, however often it is sent.
    await withRetries(() => request(REPORT, { gameId: game.id, playerId: player.id, reason }));
    const name = nameAt(game, player);
    ask(
      t("reportSent"),
      [[t("blockThem", { name }), () => block(game, player), "no-entry"]],
      t("blockToo", { name }),
      t("noThanks"),
    );
  }

  /** @param {Opponent} opponent */
  const reasonsFor = ({ player, color }) =>
    h(
      "fieldset.report-reasons",
      { key: player.id },
      h("legend", {}, art(color ? `pawn-${color}` : "person"), nameAt(game, player)),
      REASONS.map((reason) =>
        button(t(reason), () => report(player, reason), {
          icon: REASON_ICONS[reason],
          class: "sunny",
        }),
      ),
    );

  // The focus starts on the explanation, so that a second Enter reports nobody.
  const created = (/** @type {HTMLElement} */ note) => note.focus();
  await styled(Promise.resolve());
  askWith(t("whatIsWrong"), () => [
    h("p.report-note", { tabindex: -1, created }, t("reportEffect")),
    opponents.map(reasonsFor),
  ]);
}
