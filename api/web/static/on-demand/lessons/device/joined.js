// A device in a lesson: it waits, plays at each of its tables, and is released at the end.

import { subscribe } from "../../../net/socket.js";
import { codeForm } from "../../../screens/join.js";
import { h, redraw } from "../../../ui/dom.js";
import { joinedLesson } from "../../../ui/lesson-lock.js";
import { link } from "../../../ui/navigation.js";
import { forgetAnnouncements, refusalMessage } from "../../../ui/notices.js";
import { keepScreenOn } from "../../../ui/wake-lock.js";
import { art, button, loading } from "../../../ui/widgets.js";
import { messageScreen, pupilLabel } from "../parts.js";
import { ROSTER, send } from "../requests.js";
import { t } from "../words.js";
import { pupilPicker } from "./picker.js";
import { DeviceTables } from "./tables.js";

const UPDATES = `subscription ($id: ID!) {
  lessonUpdates(lessonId: $id) { ${ROSTER} status inviteCode tables { gameId } }
}`;
const LAST_RESULTS_MILLISECONDS = 30_000;

/** Gives the device back the rest of Tablée. @param {string} id */
export function release(id) {
  if (joinedLesson.read() === id) joinedLesson.write(null);
}

/** @param {string} id @param {AbortSignal} signal @returns {() => View} */
export function joinedScreen(id, signal) {
  /** @type {JoinedLesson | null} */
  let lesson = null;
  /** @type {ReturnType<typeof pupilPicker> | null} */
  let picker = null;
  /** @type {(() => View) | null} */
  let lastScreen = null;
  const tables = new DeviceTables({ menuItems: changeButton, endActions }, signal);

  joinedLesson.write(id);
  signal.addEventListener("abort", () => keepScreenOn(false));
  subscribe(signal, {
    query: UPDATES,
    variables: () => ({ id }),
    next: receive,
    failed: (refusal) => leave(() => farewell("snail", refusalMessage(refusal))),
  });

  /** @param {JoinedLesson} update */
  function receive(update) {
    if (lastScreen) return;
    const isEnding = update.status === "ENDED";
    if (isEnding && !tables.view) return sayGoodbye();
    if (isEnding && lesson?.status !== "ENDED") {
      release(id);
      setTimeout(() => signal.aborted || lastScreen || sayGoodbye(), LAST_RESULTS_MILLISECONDS);
    }
    const hadPupils = lesson?.myPupils.map((pupil) => pupil.id).join();
    lesson = update;
    if (isEnding || hadPupils !== update.myPupils.map((pupil) => pupil.id).join()) picker = null;
    if (!isEnding) showTables();
  }

  function showTables() {
    if (!lesson?.myPupils.length) picker ??= pupilPicker(join);
    tables.follow(picker || !lesson ? [] : lesson.tables.map(({ gameId }) => gameId));
  }

  /** @param {string[]} pupilIds */
  async function join(pupilIds) {
    await send("joinLesson", { inviteCode: lesson?.inviteCode, pupilIds });
    if (lesson?.myPupils.length) closePicker();
  }

  function openPicker() {
    picker = pupilPicker(join, lesson?.myPupils);
    showTables();
  }

  function closePicker() {
    picker = null;
    showTables();
  }

  /** Drops every name that the page holds. @param {() => View} screen */
  function leave(screen) {
    lastScreen = screen;
    lesson = null;
    picker = null;
    release(id);
    tables.follow([]);
    forgetAnnouncements();
    keepScreenOn(false);
    redraw();
  }

  function sayGoodbye() {
    leave(() => farewell("boat", t("goodbye")));
  }

  function changeButton() {
    return button(t("changePupils"), openPicker, { icon: "people" });
  }

  function endActions() {
    return lesson?.status === "ENDED"
      ? button(t("phrase.GOODBYE"), sayGoodbye, {
          icon: "boat",
          class: "go big",
          "data-next": true,
        })
      : h("p.tag", { role: "status" }, art("hourglass", "rocking"), t("nextTable"));
  }

  /** @param {JoinedLesson} lesson */
  function waitingScreen({ status, myPupils }) {
    keepScreenOn(true);
    const pupils = myPupils.map((pupil) =>
      h("li.pupil-tile", { key: pupil.id }, pupilLabel(pupil)),
    );
    return messageScreen(
      status === "PAUSED" ? "pause" : "hourglass",
      t(`waiting.${status}`),
      h("ul.pupil-tiles.at-device", {}, pupils),
      changeButton(),
    );
  }

  return () => {
    if (lastScreen || !lesson) return (lastScreen ?? loading)();
    const back = lesson.myPupils.length > 0 && button(t("cancel"), closePicker, { icon: "back" });
    if (picker) return [picker(lesson, back), anotherLesson()];
    return tables.view?.() ?? waitingScreen(lesson);
  };
}

/** The next class may find the device in a lesson that its teacher has forgotten to end. */
const anotherLesson = () =>
  h("details.late-code", {}, h("summary", {}, t("anotherCode")), codeForm());

/** @param {string} picture @param {string} message */
const farewell = (picture, message) =>
  messageScreen(picture, message, link("button", "/", art("home"), t("backHome")));
