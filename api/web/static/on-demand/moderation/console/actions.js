// What a moderator can do. Each action opens a dialog that asks for its reason.

import { request } from "../../../net/api.js";
import { REFUSAL } from "../../../net/documents.js";
import { askWith, closeDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { showNotice } from "../../../ui/notices.js";
import { playerName } from "../../../ui/players.js";
import { button, choice, field, form, setter } from "../../../ui/widgets.js";
import { inForce, SANCTION_ICONS } from "../presentation.js";
import { sanctionTitle } from "./parts.js";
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
/** @typedef {{name?: string, replaces?: Sanction}} Target The player's name, and their sanction that the action would replace. */

/** @param {Action} action @param {string} id @param {() => unknown} done @param {Target} target */
export const actionButton = (action, id, done, target = {}) =>
  button(t(`do.${action}`), () => askForReason(action, id, done, target), {
    icon: ACTIONS[action].icon,
    "data-next": true,
  });

/** @param {Pick<PlayerFile, "player" | "sanctions" | "isModerator">} file @param {() => unknown} done */
export function sanctionButtons({ player, sanctions, isModerator }, done) {
  if (isModerator) return h("p.quiet", {}, t("colleague"));
  const mute = inForce(sanctions, "MUTE");
  const ban = inForce(sanctions, "BAN");
  /** @param {Action} action @param {Sanction} [replaces] */
  const offer = (action, replaces) =>
    actionButton(action, player.id, done, { name: playerName(player), replaces });
  return [
    offer("warn"),
    offer("mute", mute),
    offer("ban", ban),
    mute && offer("unmute"),
    ban && offer("unban"),
  ];
}

/** @param {Action} action @param {string} id @param {() => unknown} done @param {Target} target */
function askForReason(action, id, done, { name = "", replaces }) {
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
      replaces && h("p.callout.warning", {}, t("replaces", { sanction: sanctionTitle(replaces) })),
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
