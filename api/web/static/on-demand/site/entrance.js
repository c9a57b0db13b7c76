// The home page of a private site, for somebody with no account.

import { query } from "../../net/api.js";
import { session, sessionEvents } from "../../net/session.js";
import { codeForm } from "../../screens/join.js";
import { h, redraw } from "../../ui/dom.js";
import { link } from "../../ui/navigation.js";
import { art, panel } from "../../ui/widgets.js";
import { t } from "./words.js";

/**
 * Gives a view that is `home` for a member.
 * @param {AbortSignal} signal @param {() => View} home @param {() => View} ownGames
 */
export async function entrance(signal, home, ownGames) {
  let isMember = false;

  async function check() {
    const account = session() && (await query("{ myAccount { login } }")).myAccount;
    isMember = Boolean(account?.login);
    redraw();
  }

  const visitor = () =>
    h(
      "div.home",
      {},
      h("div.hello", {}, h("h1", {}, t("welcome")), h("p", {}, t("membersOnly"))),
      ownGames(),
      h(
        "div.columns",
        {},
        panel(t("haveCode"), "ticket", codeForm()),
        panel(
          t("haveAccount"),
          "key",
          link("button", "/me", art("person"), t("signIn")),
          h("p.quiet", {}, t("askForInvitation")),
        ),
      ),
    );

  sessionEvents.addEventListener("change", check, { signal });
  await check();
  return () => (isMember ? home() : visitor());
}
