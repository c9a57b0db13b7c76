// What a moderator can do. Each action opens a dialog that asks for its reason.

import { request } from "../../../net/api.js";
import { REFUSAL } from "../../../net/documents.js";
import { askWith, closeDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { showNotice } from "../../../ui/notices.js";
import { playerName } from "../../../ui/players.js";
import { button, choice, field, form, setter } from "../../../ui/widgets.js";
import { inForce, SANCTION_ICONS } from "../presentation.js";
import { t } from "./words.js";

const MAX_REASON_LENGTH = 300;
const NO_END = 0;
const HOURS = /** @type {const} */ ([1, 24, 168, 720, NO_END]);
const OFFENCES = /** @type {const} */ (["STALLING", "PESTERING", "CHEATING"]);

/** By mutation: the argument that names its subject, and the reasons that it offers ready-made. */
const ACTIONS = /** @type {const} */ ({
  dismissReport: { subject: "reportId", icon: "check", reasons: ["NOTHING_WRONG"] },
  warn: { subject: "playerId", icon: SANCTION_ICONS.WARNING, reasons: OFFENCES },
  mute: { subject: "playerId", icon: SANCTION_ICONS.MUTE, reasons: ["PESTERING"] },
  ban: { subject: "playerId", icon: SANCTION_ICONS.BAN, reasons: OFFENCES },
  unmute: { subject: "playerId", icon: "speaker", reasons: ["MISTAKE"] },
  unban: { subject: "playerId", icon: "key", reasons: ["MISTAKE"] },
  abortGame: { subject: "gameId", icon: "flag", reasons: ["STUCK", "UNFAIR"] },
  voidRatings: { subject: "gameId", icon: "erase", reasons: ["UNFAIR"] },
});

/** @typedef {keyof typeof ACTIONS} Action */

/** @param {Action} action @param {string} id @param {() => unknown} done @param {string} [name] Of the player. */
export const actionButton = (action, id, done, name = "") =>
  button(t(`do.${action}`), () => askForReason(action, id, done, name), {
    icon: ACTIONS[action].icon,
    "data-next": true,
  });

/** @param {Pick<PlayerFile, "player" | "sanctions" | "isModerator">} file @param {() => unknown} done */
export function sanctionButtons({ player, sanctions, isModerator }, done) {
  if (isModerator) return h("p.quiet", {}, t("colleague"));
  /** @type {(Action | undefined)[]} */
  const actions = [
    "warn",
    "mute",
    "ban",
    inForce(sanctions, "MUTE") && "unmute",
    inForce(sanctions, "BAN") && "unban",
  ];
  return actions.map((each) => each && actionButton(each, player.id, done, playerName(player)));
}

/** @param {Action} action @param {string} id @param {() => unknown} done @param {string} name */
function askForReason(action, id, done, name) {
  const { subject, reasons } = ACTIONS[action];
  const isTimed = action === "mute" || action === "ban";
  const values = { reason: "", hours: /** @type {number} */ (HOURS[0]) };
  const set = setter(values);

  async function submit() {
    const hours = isTimed && values.hours !== NO_END ? `, hours: ${values.hours}` : "";
    await request(
      `mutation ($id: ID!, $reason: String!) {
        result: ${action}(${subject}: $id, reason: $reason${hours}) { ${REFUSAL} }
      }`,
      { id, reason: values.reason },
    );
    closeDialog();
    showNotice(t(`done.${action}`, { name }));
    await done();
  }

  askWith(t(`ask.${action}`, { name }), () =>
    form(
      submit,
      t(`do.${action}`),
      h("p", {}, t(isTimed || action === "warn" ? "playerReadsIt" : "recordKeepsIt")),
      choice(
        t("usualReasons"),
        reasons.map((each) => [t(`because.${each}`), t(each)]),
        values.reason,
        set("reason"),
      ),
      field(t("reason"), {
        required: true,
        maxlength: MAX_REASON_LENGTH,
        autocomplete: "off",
        value: values.reason,
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          set("reason")(target.value),
        // Not the field itself, whose keyboard would cover a phone's screen.
        created: (/** @type {HTMLInputElement} */ { form }) =>
          form?.querySelector("input")?.focus(),
      }),
      isTimed &&
        choice(
          t("howLong"),
          HOURS.map((hours) => [hours, t(`hours.${hours}`)]),
          values.hours,
          set("hours"),
        ),
    ),
  );
}
