// The teacher's screen: who has arrived, then every table, then the way to the class's progress.

import { h, redraw } from "../../../ui/dom.js";
import { link } from "../../../ui/navigation.js";
import { refusalMessage } from "../../../ui/notices.js";
import { repeat } from "../../../ui/time.js";
import { keepScreenOn } from "../../../ui/wake-lock.js";
import { art, errorScreen, loading } from "../../../ui/widgets.js";
import { markPage, messageScreen } from "../parts.js";
import { t } from "../words.js";
import { cardQueue } from "./card-queue.js";
import { controls, heading, lessonCode } from "./controls.js";
import { gathering } from "./gathering.js";
import { LiveLesson } from "./live-lesson.js";
import { projector } from "./projector.js";
import { needingHelp, pupilsWithoutTable } from "./pupils.js";
import { tableGrid } from "./tables.js";

// Time alone makes a pupil stuck, and runs the lesson's length down.
const CLOCK_MILLISECONDS = 5000;

/** @param {Route} route @param {LessonChoices} choices @returns {() => View} */
export function teacherScreen({ part: id, query, signal }, choices) {
  const isProjector = query.has("projector");
  const live = new LiveLesson(id, choices, signal, { withAnswers: !isProjector });
  const queue = cardQueue(live);
  if (isProjector) markPage("for-projector", signal);
  repeat(CLOCK_MILLISECONDS, signal, redraw);
  signal.addEventListener("abort", () => keepScreenOn(false));

  /** @param {TaughtLesson} lesson */
  const playing = (lesson) =>
    h(
      "div.lesson-live",
      {},
      h("div.lesson-urgent", {}, queue(lesson), needingHelp(live, lesson)),
      tableGrid(live, lesson, { forTeacher: true }),
      h(
        "div.lesson-rest",
        {},
        pupilsWithoutTable(live, lesson),
        h("details.late-code", {}, h("summary", {}, t("codeForLate")), lessonCode(lesson)),
      ),
    );

  return () => {
    const { lesson, failure } = live;
    keepScreenOn(lesson !== null && lesson.status !== "ENDED");
    if (failure) return errorScreen(refusalMessage(failure));
    if (!lesson) return loading();
    if (isProjector) return projector(live, lesson);
    if (lesson.status === "ENDED") return ended(lesson);
    return h(
      "div.lesson.teaching",
      {},
      h("div.lesson-top", {}, heading(lesson), controls(live, lesson)),
      lesson.status === "GATHERING" ? gathering(live, lesson) : playing(lesson),
    );
  };
}

/** @param {TaughtLesson} lesson */
const ended = ({ classId }) =>
  messageScreen(
    "trophy",
    t("lessonOver"),
    h(
      "div.row",
      {},
      link("button go big", `/classes/${classId}/progress`, art("chart"), t("seeProgress")),
      link("button", `/lessons/new?class=${classId}`, art("plus"), t("anotherLesson")),
    ),
  );
