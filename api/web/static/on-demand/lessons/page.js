// The addresses under /lessons. One lesson has one address, for its teachers and its devices alike.

import { query } from "../../net/api.js";
import { go } from "../../ui/navigation.js";
import { withStyles } from "../../ui/on-demand.js";
import { loading } from "../../ui/widgets.js";
import { deviceScreen } from "./device/screen.js";
import { CHOICES } from "./requests.js";

const STYLES = new URL("styles.css", import.meta.url);
const LESSON = `query ($id: ID!) { lesson(id: $id) { viewerTeaches ${CHOICES} } }`;

/** @type {AsyncPage} */
export const page = (route) => withStyles(screenAt(route), STYLES);

/** @type {AsyncPage} */
async function screenAt(route) {
  const { part: id, signal } = route;
  if (id === "new") return (await import("./teacher/new-lesson.js")).newLessonPage(route);
  if (!id) {
    go("/classes", { replace: true });
    return loading;
  }
  const { lesson } = await query(LESSON, { id });
  const forTeacher = lesson?.viewerTeaches && (await import("./teacher/screen.js"));
  if (signal.aborted) return loading;
  return forTeacher
    ? forTeacher.teacherScreen(route, lesson.choices)
    : deviceScreen(route, { hasJoined: lesson !== null });
}
