// The form that opens a tournament. It hides the options that cannot go with those chosen.

import { query } from "../../net/api.js";
import { session, sessionEvents } from "../../net/session.js";
import { DESCRIPTORS } from "../../table/descriptors.js";
import { h, redraw } from "../../ui/dom.js";
import { go } from "../../ui/navigation.js";
import { art, choice, form, panel } from "../../ui/widgets.js";
import { translate } from "../../words/index.js";
import { accountPanel } from "../account/panel.js";
import { recoveryCode } from "../account/recovery-code.js";
import { accountStatus } from "../account/status.js";
import { tournamentAddress } from "./addresses.js";
import { createTournament } from "./commands.js";
import { tournamentOptions } from "./options.js";
import { t } from "./words.js";

/** Asks for a login first, on the same page. @param {Route} route */
export async function formPage(route) {
  const { signal } = route;
  const [status, account] = await Promise.all([accountStatus(signal), accountPanel(signal)]);
  const cameWithoutLogin = !status.login();
  const { isUnnoted } = recoveryCode(signal);
  let mayBePublic = false;
  /** Each login has its own, as it lists that player's cards. @type {Record<string, () => View>} */
  const forms = Object.create(null);

  async function readPermission() {
    if (!session()) return;
    mayBePublic = (await query("{ mayHostPublicTournaments }")).mayHostPublicTournaments;
    redraw();
  }

  sessionEvents.addEventListener("change", readPermission, { signal });
  await readPermission();
  return () => {
    const login = status.login();
    if (login) forms[login] ??= tournamentForm(route, () => mayBePublic);
    // A new account's recovery code is shown in the account panel, and must not be missed.
    const showsAccount = !login || (cameWithoutLogin && isUnnoted());
    return h(
      "div.home",
      {},
      h("h1", {}, t("hostOne")),
      showsAccount &&
        h(
          "div.columns.tournament-columns",
          { key: "account" },
          panel(t("loginFirst"), "crown", h("p", {}, t("whyLogin")), h("p", {}, t("guestsEnter"))),
          account(),
        ),
      login && forms[login](),
    );
  };
}

/** @param {Route} route @param {() => boolean} mayBePublic */
function tournamentForm({ query: parameters, signal }, mayBePublic) {
  const games = DESCRIPTORS.map((descriptor) => ({
    descriptor,
    gameForm: descriptor.optionsForm?.(parameters, { isOrganized: true }),
  }));
  let game = games.find(({ descriptor }) => descriptor.slug === parameters.get("game")) ?? games[0];
  const options = tournamentOptions(() => ({
    seatCounts: game.descriptor.seatCounts,
    mayBePublic: mayBePublic() && !game.gameForm?.mustBePrivate?.(),
    mayHaveBots: !game.gameForm?.forbidsBots?.(),
  }));

  async function open() {
    const { descriptor, gameForm } = game;
    const rules = { [descriptor.rulesField]: gameForm?.options() ?? descriptor.defaultOptions() };
    const { id } = await createTournament({ rules, ...options.input() });
    if (!signal.aborted) go(tournamentAddress({ id }), { replace: true });
  }

  const gameChoice = () =>
    choice(
      t("game"),
      games.map((each) => [each, [art(each.descriptor.icon), translate(each.descriptor.name)]]),
      game,
      (chosen) => {
        game = chosen;
      },
    );

  return () =>
    h(
      "div.columns.tournament-columns",
      { key: "form" },
      h(
        "section.box",
        { class: game.descriptor.slug },
        game.descriptor.cover(),
        gameChoice(),
        h("div.options", { key: game.descriptor.slug }, game.gameForm?.view()),
      ),
      h("section.panel", {}, form(open, t("openTournament"), options.view())),
    );
}
