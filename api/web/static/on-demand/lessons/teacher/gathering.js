// Before the start: the code, the tables that a start would deal, and who is still missing.

import { ask } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";
import { art, button, choice, panel } from "../../../ui/widgets.js";
import { namesOf, pupilLabel } from "../parts.js";
import { t } from "../words.js";
import { lessonCode } from "./controls.js";
import { pupilsWithoutTable, sendAway } from "./pupils.js";

/** @param {import("./live-lesson.js").LiveLesson} live @param {TaughtLesson} lesson */
export function gathering(live, lesson) {
  const { groups, devices, choices } = lesson;
  const { seatCounts } = live.descriptor;

  /** @param {LessonDevice} device @param {LessonGroup | null} target Null is a table of its own. */
  function move({ number }, target) {
    const moved = groups.map((group) => [
      ...group.devices.filter((each) => each !== number),
      ...(group === target ? [number] : []),
    ]);
    const wanted = [...moved, target ? [] : [number]].filter((group) => group.length > 0);
    return live.send("regroupLesson", { groups: wanted });
  }

  /** @param {LessonDevice} device @param {LessonGroup} from */
  function offerMoves(device, from) {
    const hasRoom = (/** @type {LessonGroup} */ { pupils }) =>
      pupils.length + device.pupils.length <= Math.max(...seatCounts);
    /** @type {import("../../../ui/dialog.js").Answer[]} */
    const answers = [];
    groups.forEach((group, index) => {
      if (group !== from && hasRoom(group))
        answers.push([t("moveToTable", { number: index + 1 }), () => move(device, group)]);
    });
    if (from.devices.length > 1) answers.push([t("ownTable"), () => move(device, null), "plus"]);
    for (const pupil of device.pupils) {
      const free = () => live.send("freePupil", { pupilId: pupil.id });
      answers.push([t("freeNamed", { name: pupil.name }), free, "person"]);
    }
    answers.push([t("sendAway"), () => sendAway(live, device.number), "no-entry"]);
    ask(namesOf(device.pupils), answers, t("devicesStayTogether"));
  }

  /** @param {LessonDevice} device @param {LessonGroup} group */
  const deviceButton = (device, group) =>
    h(
      "button.button.lesson-device",
      { type: "button", key: device.number, onclick: () => offerMoves(device, group) },
      device.pupils.map((pupil) => h("span.lesson-pupil", {}, pupilLabel(pupil))),
      !device.online && h("small.tag.alert", {}, t("isOffline")),
    );

  /** @param {LessonGroup} group @param {number} index */
  const groupView = (group, index) =>
    h(
      "li.lesson-group",
      { key: index },
      h("h3", {}, t("table", { number: index + 1 })),
      devices
        .filter(({ number }) => group.devices.includes(number))
        .map((device) => deviceButton(device, group)),
      group.withBot && h("span.tag", {}, art("robot"), t("bot.EASY")),
    );

  const resize = (/** @type {number} */ tableSize) =>
    live.send("regroupLesson", { groups: [], tableSize });
  const tables = panel(
    t("tables"),
    "people",
    h("p.quiet", {}, t(groups.length ? "tapToRegroup" : "nobodyHasArrived")),
    h("ol.lesson-groups", {}, groups.map(groupView)),
    h(
      "div.regrouping",
      {},
      choice(
        t("tableSize"),
        seatCounts.map((count) => [count, count]),
        choices.tableSize,
        resize,
      ),
      devices.length > 1 &&
        button(t("dealAgain"), () => resize(choices.tableSize), { icon: "die" }),
    ),
  );
  return [h("div.lesson-halves", {}, lessonCode(lesson), tables), pupilsWithoutTable(live, lesson)];
}
