// Changes the nickname of a seat that is taken.

import { request } from "../net/api.js";
import { REFUSAL } from "../net/documents.js";
import { withRetries } from "../net/http.js";
import { ask, askWith, closeDialog } from "../ui/dialog.js";
import { button, field, form } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { isOrganized } from "./organizer.js";
import { isHost, nameOf } from "./seats.js";

const NAME_SEAT = `mutation ($id: ID!, $color: Color!, $nickname: String) {
  result: nameSeat(gameId: $id, color: $color, nickname: $nickname) { ${REFUSAL} }
}`;

/** @param {Game} game @param {Seat} seat */
const mayName = (game, { color, botLevel, resigned }) =>
  game.visibility === "PRIVATE" &&
  !isOrganized(game) &&
  !botLevel &&
  !resigned &&
  (isHost(game) || game.myColors.includes(color));

/** The dialog stays open after a refusal, so that nothing typed is lost. @param {Game} game @param {Seat} seat */
function askName({ id }, { color, nickname }) {
  /** @param {Record<string, string>} typed */
  async function save(typed) {
    const variables = { id, color, nickname: typed.nickname.trim() || null };
    await withRetries(() => request(NAME_SEAT, variables));
    closeDialog();
  }
  const created = (/** @type {HTMLInputElement} */ input) => {
    input.value = nickname ?? "";
    input.focus();
    input.select();
  };
  const input = { name: "nickname", maxlength: 20, autocomplete: "off", created };
  askWith(t(`pawn.${color}`), () => form(save, t("saveName"), field(t("newName"), input)));
}

/** For one seat of the waiting room. @param {Game} game @param {Seat} seat */
export const nameButton = (game, seat) =>
  mayName(game, seat) &&
  button(t("rename"), () => askName(game, seat), {
    icon: "quill",
    "aria-label": t("renameSeat", { pawn: t(`pawn.${seat.color}`) }),
  });

/** During play. It asks which seat, if there is a choice. @param {Game} game */
export function renameButton(game) {
  const seats = game.seats.filter((seat) => mayName(game, seat));
  const askWhose = () =>
    ask(
      t("renameSomebody"),
      seats.map((seat) => [
        nameOf(game, seat.color),
        () => askName(game, seat),
        `pawn-${seat.color}`,
      ]),
    );
  const rename = () => (seats.length > 1 ? askWhose() : askName(game, seats[0]));
  return seats.length > 0 && button(t("renameSomebody"), rename, { icon: "quill" });
}
