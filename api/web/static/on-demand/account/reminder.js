// On the home page: tells a guest who has something to lose that this browser may forget them.

import { h } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art } from "../../ui/widgets.js";
import { accountStatus } from "./status.js";
import { t } from "./words.js";

/** @param {AbortSignal} signal */
export async function guestReminder(signal) {
  const status = await accountStatus(signal);
  return () =>
    status.isGuestWithGames() &&
    h(
      "div.callout.warning.reminder",
      {},
      h("p", {}, t("forgottenInAWeek")),
      link("button", "/me", art("key"), t("account.register")),
    );
}
