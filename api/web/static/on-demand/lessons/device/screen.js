// A pupils' device before it joins a lesson: it reads the class with the code, and picks its pupils.

import { query } from "../../../net/api.js";
import { Refused } from "../../../net/http.js";
import { socketEvents } from "../../../net/socket.js";
import { codeForm } from "../../../screens/join.js";
import { redraw } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { art, button, loading } from "../../../ui/widgets.js";
import { markPage, messageScreen } from "../parts.js";
import { ROSTER, send } from "../requests.js";
import { t } from "../words.js";
import { joinedScreen, release } from "./joined.js";
import { pupilPicker } from "./picker.js";

const INVITATION = `query ($code: String!) { lessonInvitation(inviteCode: $code) { ${ROSTER} } }`;
const ROSTER_MILLISECONDS = 5 * 60_000;

/** @param {Route} route @param {{hasJoined: boolean}} device @returns {Promise<() => View>} */
export async function deviceScreen({ part: id, query: parameters, signal }, { hasJoined }) {
  if (hasJoined) return joinedScreen(id, signal);
  release(id);
  const code = parameters.get("code");
  if (!code) return () => noLesson(t("noLesson"));

  /** @type {LessonRoster | null} */
  let roster = null;
  /** @type {(() => View) | undefined} */
  let joined;
  let timer = 0;
  const picking = new AbortController();
  signal.addEventListener("abort", () => picking.abort());
  picking.signal.addEventListener("abort", () => clearTimeout(timer));

  // Until it has joined, a device hears nothing of the lesson, not even its end. So it reads the
  // names again when it wakes, and does not keep them for long.
  async function readRoster() {
    const { lessonInvitation: found } = await query(INVITATION, { code });
    roster = found?.id === id && !picking.signal.aborted ? found : null;
    clearTimeout(timer);
    timer = setTimeout(forgetRoster, ROSTER_MILLISECONDS);
    redraw();
  }

  function forgetRoster() {
    roster = null;
    redraw();
  }

  const picker = pupilPicker(async (pupilIds) => {
    try {
      await send("joinLesson", { inviteCode: code, pupilIds });
    } catch (error) {
      if (error instanceof Refused) await readRoster();
      throw error;
    }
    picking.abort();
    roster = null;
    if (!signal.aborted) joined = joinedScreen(id, signal);
  });

  await readRoster();
  if (signal.aborted) return loading;
  markPage("for-pupils", picking.signal);
  socketEvents.addEventListener("open", readRoster, { signal: picking.signal });

  const again = () => button(t("tryAgain"), readRoster, { icon: "turn", class: "go big" });
  /** For a pupil whom the teacher frees after the names were read. @param {LessonRoster} read */
  const refresh = ({ locked, attendance }) =>
    (locked || attendance.some(({ status }) => status !== "ABSENT")) &&
    button(t("lookAgain"), readRoster, { icon: "turn" });
  return () =>
    joined?.() ?? (roster ? picker(roster, refresh(roster)) : noLesson(t("lessonClosed"), again()));
}

/** @param {string} heading @param {View} [onward] */
const noLesson = (heading, onward = codeForm()) =>
  messageScreen("snail", heading, onward, link("button", "/", art("home"), t("backHome")));
