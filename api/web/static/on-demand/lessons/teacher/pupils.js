// One pupil on the teacher's screen: what is wrong, their last answers, and what can be done.

import { spacedCode } from "../../../table/invitation.js";
import { askWith, closeDialog, confirmThen } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { art, button, panel } from "../../../ui/widgets.js";
import { namesOf, pupilLabel } from "../parts.js";
import { send } from "../requests.js";
import { t } from "../words.js";
import { hasFreedPupils, isPresent } from "./controls.js";

/** @typedef {import("./live-lesson.js").LiveLesson} LiveLesson */

const MARKS = { PASSED: "✓", MISSED: "✗", UNANSWERED: "–" };

/** @param {LiveLesson} live @param {string} id */
export const attendanceOf = (live, id) =>
  live.lesson?.attendance.find(({ pupil }) => pupil.id === id);

/** Why a pupil needs the teacher, or nothing. @param {LiveLesson} live @param {TaughtAttendance} attendance */
function trouble(live, { pupil, status, online }) {
  if (status === "FREED") return t("hasNoDevice");
  if (status !== "ABSENT" && online === false) return t("isOffline");
  const minutes = live.minutesStuck(pupil.id);
  return minutes > 0 && t("isStuck", { minutes });
}

/** @param {LastAnswer} answer */
const mark = ({ outcome }) =>
  h("span.answer-mark", { class: outcome, role: "img", "aria-label": t(outcome) }, MARKS[outcome]);

/** @param {LiveLesson} live @param {TaughtAttendance} attendance @param {View} [before] @param {View} [after] */
export function pupilButton(live, attendance, before, after) {
  const { id, name } = attendance.pupil;
  const problem = trouble(live, attendance);
  return h(
    "button.attendee",
    { type: "button", key: id, onclick: () => askWith(name, () => pupilDialog(live, id)) },
    before,
    pupilLabel(attendance.pupil),
    problem && h("small.tag.alert", {}, problem),
    after,
  );
}

/** Oldest first, as they are read. @param {TaughtAttendance} attendance */
export const answerMarks = ({ lastAnswers = [] }) =>
  h("span.answer-marks", {}, [...lastAnswers].reverse().map(mark));

/** Above the tables, so that a phone shows them without scrolling. @param {LiveLesson} live @param {TaughtLesson} lesson */
export function needingHelp(live, lesson) {
  const buttons = lesson.attendance
    .filter((each) => trouble(live, each))
    .map((each) => pupilButton(live, each));
  const code = lesson.inviteCode && hasFreedPupils(lesson) && spacedCode(lesson.inviteCode);
  return (
    buttons.length > 0 &&
    panel(
      t("needHelp"),
      "flag",
      h("div.attendees.needing-help", {}, buttons),
      code && h("p", {}, t("codeForFreed"), " ", h("b.freed-code", { translate: "no" }, code)),
    )
  );
}

/** @param {LiveLesson} live @param {TaughtLesson} lesson */
export function pupilsWithoutTable(live, { status, attendance, tables }) {
  const seated = tables.flatMap(({ seats }) => seats.map((seat) => !seat.isBot && seat.pupil?.id));
  /** @param {string} title @param {string} icon @param {TaughtAttendance[]} pupils */
  const list = (title, icon, pupils) =>
    pupils.length > 0 &&
    panel(
      title,
      icon,
      h(
        "div.attendees",
        {},
        pupils.map((each) => pupilButton(live, each)),
      ),
    );
  const isGathering = status === "GATHERING";
  const waiting = attendance.filter(
    (each) => each.status === "WAITING" && !seated.includes(each.pupil.id),
  );
  const absent = attendance.filter(
    (each) => each.status === "ABSENT" || (isGathering && each.status === "FREED"),
  );
  return [
    !isGathering && list(t("waitingForTable"), "hourglass", waiting),
    list(t("notHere"), "person", absent),
  ];
}

/** @param {LiveLesson} live @param {number} device */
export function sendAway(live, device) {
  const pupils = live.lesson?.devices.find(({ number }) => number === device)?.pupils ?? [];
  confirmThen(t("sendAwayQuestion", { names: namesOf(pupils) }), () =>
    live.send("sendDeviceAway", { device }),
  );
}

/** @param {LiveLesson} live @param {string} pupilId */
function pupilDialog(live, pupilId) {
  const attendance = attendanceOf(live, pupilId);
  if (!attendance) return null;
  const { pupil, status, device, lastAnswers = [] } = attendance;
  const table = live.tableAwaiting(pupilId);
  const game = table && live.boardOf(table)?.game;
  const isAtDevice = isPresent(attendance);

  /** @param {"passTurn" | "freePupil" | "letIn" | "handSeatToBot" | "sendAway"} key @param {string} icon @param {() => unknown} act */
  const action = (key, icon, act) => {
    const onclick = () => {
      closeDialog();
      return act();
    };
    return h("li", { key }, button(t(key), onclick, { icon }), h("small", {}, t(`${key}.note`)));
  };
  const free = () => live.send("freePupil", { pupilId });
  const handOver = () =>
    confirmThen(t("handOverQuestion", { name: pupil.name }), () =>
      live.send("handSeatToBot", { pupilId }),
    );
  const actions = [
    game &&
      !game.paused &&
      action("passTurn", "forward", () =>
        live.send("passTurn", { pupilId, expectedVersion: game.version }),
      ),
    isAtDevice && action("freePupil", "person", free),
    status === "ABSENT" && live.lesson?.locked && action("letIn", "key", free),
    status !== "ABSENT" &&
      live.lesson?.status !== "GATHERING" &&
      action("handSeatToBot", "robot", handOver),
    isAtDevice && device !== null && action("sendAway", "no-entry", () => sendAway(live, device)),
  ].filter(Boolean);

  const created = (/** @type {HTMLElement} */ element) => element.focus();
  return h(
    "div.pupil-dialog",
    { tabindex: -1, created },
    lastAnswers.length > 0 &&
      h("ul.entries", { "aria-label": t("lastAnswers") }, lastAnswers.map(answerView)),
    actions.length ? h("ul.pupil-actions", {}, actions) : h("p", {}, t("mayJoin")),
  );
}

/** @param {LastAnswer} answer */
function answerView(answer) {
  const { id, prompt, given, solution, outcome, canBeOverruled, isOverruled } = answer;
  const passed = outcome !== "PASSED";
  const overrule = () => send("overruleAnswer", { answerId: id, passed });
  return h(
    "li.entry",
    { key: id },
    mark(answer),
    h(
      "span",
      {},
      h("b", {}, prompt),
      given && h("small", {}, t("answered", { given })),
      solution && h("small", {}, t("solution", { solution })),
      isOverruled && h("small", {}, art("quill"), t("overruled")),
    ),
    canBeOverruled &&
      button(t(passed ? "countRight" : "countWrong"), overrule, { key: "overrule" }),
  );
}
