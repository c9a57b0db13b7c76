// The top of a lesson's screen: its state, its code, and the buttons that direct the whole class.

import { serverNow } from "../../../net/session.js";
import { invitation } from "../../../table/invitation.js";
import { ask } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { art, button, panel } from "../../../ui/widgets.js";
import { t } from "../words.js";

/** At a device, which a pupil who has only been let in is not. @param {Attendance} attendance */
export const isPresent = ({ status }) => status === "WAITING" || status === "PLAYING";

/** They need the code, even in a locked lesson. @param {TaughtLesson} lesson */
export const hasFreedPupils = ({ attendance }) =>
  attendance.some(({ status }) => status === "FREED");

/** @param {TaughtLesson} lesson */
export function heading({ className, status, attendance, endsAt, secondsLeft }) {
  const seconds = endsAt ? (Date.parse(endsAt) - serverNow()) / 1000 : secondsLeft;
  const minutes = Math.max(0, Math.ceil((seconds ?? 0) / 60));
  const count = attendance.filter(isPresent).length;
  return h(
    "div.lesson-heading",
    {},
    h("h1", {}, className),
    h(
      "p.tag.arrived",
      { role: "status" },
      art("people"),
      t("arrived", { count, of: attendance.length }),
    ),
    seconds !== null && h("p.tag", {}, art("hourglass"), t("minutesLeft", { minutes })),
    h(
      "div",
      { role: "status" },
      status === "PAUSED" && h("p.tag.alert", {}, art("pause"), t("isPaused")),
    ),
  );
}

/** @param {TaughtLesson} lesson */
export function lessonCode(lesson) {
  const { inviteCode, locked } = lesson;
  if (!inviteCode || (locked && !hasFreedPupils(lesson)))
    return panel(t("isLocked"), "key", h("p", {}, t("lockedNote")));
  return invitation(inviteCode, { title: t("scanOrType"), label: t("lessonLink") });
}

/** @param {import("./live-lesson.js").LiveLesson} live @param {TaughtLesson} lesson */
export function controls(live, lesson) {
  const { status, locked, attendance } = lesson;
  const main = { key: "main", "data-next": true };
  const end = () =>
    ask(
      t("endLessonQuestion"),
      [[t("yes"), () => live.send("endLesson"), "check"]],
      t("endLessonNote"),
    );
  return h(
    "div.lesson-controls",
    {},
    status === "GATHERING" &&
      button(t("start"), () => live.send("startLesson"), {
        ...main,
        icon: "play",
        class: "go",
        disabled: !attendance.some(isPresent),
      }),
    status === "PLAYING" &&
      button(t("pause"), () => live.send("pauseLesson"), {
        ...main,
        icon: "pause",
        class: "sunny",
      }),
    status === "PAUSED" &&
      button(t("resume"), () => live.send("resumeLesson"), { ...main, icon: "play", class: "go" }),
    button(t(locked ? "unlock" : "lock"), () => live.send(locked ? "unlockLesson" : "lockLesson"), {
      icon: "key",
    }),
    // In a window of its own, so that the teacher keeps this one.
    h(
      "a.button",
      { href: `/lessons/${live.id}?projector`, target: "_blank" },
      art("screen"),
      t("projector"),
    ),
    button(t("endLesson"), end, { icon: "flag" }),
  );
}
