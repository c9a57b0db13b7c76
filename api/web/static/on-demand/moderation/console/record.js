// What moderators and the operator have done, newest first.

import { h } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { button } from "../../../ui/widgets.js";
import { dateAndTime } from "../presentation.js";
import { mainPanel, playerLink, rows, summary } from "./parts.js";
import { PLAYER, Reading, read } from "./requests.js";
import { t } from "./words.js";

const PAGE = 50;
const RECORD = `record(first: ${PAGE}, before: $before) {
  id at kind reason gameId until moderator ${PLAYER} player ${PLAYER}
}`;

/** @type {ConsoleScreen} */
export function recordScreen() {
  /** @type {ModerationAction[]} */
  const actions = [];
  /** Each reading adds a page, and says whether there may be another. */
  const hasMore = new Reading(async () => {
    const page = await read(RECORD, { before: actions[actions.length - 1]?.id });
    actions.push(...page);
    return page.length === PAGE;
  });
  return () =>
    mainPanel(
      t("tab.record"),
      "book",
      h("p.quiet", {}, t("recordNote")),
      hasMore.value !== undefined && rows(actions, t("emptyRecord"), row),
      hasMore.view((more) => more && button(t("more"), hasMore.reload)),
    );
}

/** @param {ModerationAction} action */
function row({ id, at, kind, reason, moderator, player, gameId, until }) {
  const title = [
    t(`action.${kind}`),
    player && [" · ", playerLink(player)],
    gameId && [" · ", link("named", `/moderation/games/${gameId}`, t("theGame"))],
  ];
  const by = [dateAndTime(at), " · ", moderator ? playerLink(moderator) : t("operator")];
  const end = (kind === "BAN" || kind === "MUTE") && t("noEnd");
  const term = until ? t("until", { time: dateAndTime(until) }) : end;
  return h("li.entry", { key: id }, summary("quill", title, term, reason, by));
}
