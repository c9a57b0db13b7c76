// What the whole class sees: the code, who has arrived and the boards. No answer, score or level.

import { h } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { panel } from "../../../ui/widgets.js";
import { messageScreen, pupilLabel } from "../parts.js";
import { t } from "../words.js";
import { hasFreedPupils, heading, isPresent, lessonCode } from "./controls.js";
import { tableGrid } from "./tables.js";

/** @param {import("./live-lesson.js").LiveLesson} live @param {TaughtLesson} lesson */
export function projector(live, lesson) {
  const { status, locked, attendance } = lesson;
  const leave = link("button plain", `/lessons/${live.id}`, t("leaveProjector"));
  if (status === "ENDED") return messageScreen("boat", t("goodbye"), leave);
  const isGathering = status === "GATHERING";
  const hasCode = isGathering || hasFreedPupils(lesson) || !(locked || attendance.every(isPresent));
  return h(
    "div.lesson.on-projector",
    { class: isGathering ? "gathering" : "playing" },
    h("div.lesson-top", {}, heading(lesson), leave),
    h(
      "div.lesson-halves",
      { class: !hasCode && "without-code" },
      hasCode && lessonCode(lesson),
      isGathering ? arrivals(attendance) : tableGrid(live, lesson, { forTeacher: false }),
    ),
  );
}

/** @param {Attendance[]} attendance */
function arrivals(attendance) {
  const tiles = attendance.map((each) =>
    h(
      "li.pupil-tile",
      { key: each.pupil.id, class: isPresent(each) ? "present" : "not-arrived" },
      pupilLabel(each.pupil),
      !isPresent(each) && h("span.visually-hidden", {}, t("notHere")),
    ),
  );
  return panel(t("whoHasArrived"), "people", h("ul.pupil-tiles", {}, tiles));
}
