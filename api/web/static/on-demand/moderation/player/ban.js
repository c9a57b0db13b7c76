// What a banned player sees at every address. They keep their token, and their rights over their data.

import { query } from "../../../net/api.js";
import { SANCTION } from "../../../net/documents.js";
import { session, sessionEvents } from "../../../net/session.js";
import { probe } from "../../../net/socket.js";
import { h, redraw } from "../../../ui/dom.js";
import { art, button } from "../../../ui/widgets.js";
import { finalForm, leave, myDataButton } from "../../account/leaving.js";
import { t as accountWords } from "../../account/words.js";
import { inForce, styled } from "../presentation.js";
import { secondsUntil, terms } from "./sanctions.js";
import { t } from "./words.js";

const LIFTING_SECONDS = 3; // the server lifts a ban a little after its end
const DAY_SECONDS = 86_400; // a timer overflows after 24 days

/** @type {AsyncPage} */
export async function page({ signal }) {
  /** A ban by release 1 has no sanction. @type {Sanction | undefined} */
  let ban;
  /** @type {"signOut" | "deleteMe" | null} */
  let step = null;
  let isGuest = true;
  let timer = 0;
  const myData = myDataButton();

  /** The page comes back when the socket does, so that is tried as soon as the ban has ended. */
  async function load() {
    const { myConduct } = await query(`{ myConduct { isGuest sanctions ${SANCTION} } }`);
    ban = inForce(myConduct?.sanctions ?? [], "BAN") ?? ban;
    isGuest = myConduct?.isGuest ?? true;
    clearTimeout(timer);
    const seconds = ban?.until ? secondsUntil(ban.until) : 0;
    if (seconds > 0 && seconds < DAY_SECONDS && !signal.aborted)
      timer = setTimeout(probe, 1000 * (seconds + LIFTING_SECONDS));
    redraw();
  }

  const open = (/** @type {typeof step} */ next) => () => {
    step = next;
  };

  /** @param {NonNullable<typeof step>} way */
  function leaving(way) {
    const name = session()?.player.name ?? "";
    const isErasing = way === "deleteMe";
    const note = isErasing ? accountWords("deleteMeNote", { name }) : t("signOutNote", { name });
    const label = accountWords(isErasing ? "confirm.deleteMe" : "signOut");
    return h(
      "div.form",
      { key: way },
      h("p.callout.warning", {}, note),
      finalForm(label, () => leave(way, true)),
      button(t("cancel"), open(null), { "data-next": true }),
    );
  }

  const signOut = () => (isGuest ? open("signOut")() : leave("signOut", false));

  const rights = () =>
    h(
      "div.row",
      {},
      myData(),
      button(accountWords("deleteMe"), open("deleteMe"), { class: "plain" }),
      button(accountWords("signOut"), signOut, { class: "plain" }),
    );

  sessionEvents.addEventListener("banned", load, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  await styled(load());
  return () =>
    h(
      "section.panel.lone.ban",
      {},
      art("no-entry", "huge"),
      h("div.form", { role: "alert" }, h("h1", {}, t("now.BAN")), ban && terms(ban)),
      ban?.until && h("p", {}, t("comesBack")),
      h("p.quiet", {}, t("appeal")),
      step ? leaving(step) : rights(),
    );
}
