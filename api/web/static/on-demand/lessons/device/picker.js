// "Who is playing here?": the pupils at a device tap their pictures.

import { h } from "../../../ui/dom.js";
import { storedValue } from "../../../ui/storage.js";
import { art } from "../../../ui/widgets.js";
import { pupilLabel } from "../parts.js";
import { t } from "../words.js";

const MOST_PUPILS = 4;

/** Their ids only: a device keeps no name. */
const lastPupils = storedValue("pupils");

/**
 * @param {(pupilIds: string[]) => Promise<unknown>} join
 * @param {LessonPupil[]} [present] Those who are already at this device.
 * @returns {(roster: LessonRoster, wayOut?: View) => View}
 */
export function pupilPicker(join, present = []) {
  const chosen = new Set(present.map(({ id }) => id));
  let isJoining = false;

  /** @param {LessonPupil[]} pupils */
  async function confirm(pupils) {
    const ids = pupils.map(({ id }) => id);
    isJoining = true;
    try {
      await join(ids);
      lastPupils.write(ids);
    } finally {
      isJoining = false;
    }
  }

  /** @param {string} label @param {LessonPupil[]} pupils @param {string} classes */
  const joinButton = (label, pupils, classes) =>
    h(
      "button.button.big.joining",
      {
        type: "button",
        key: label,
        class: classes,
        disabled: isJoining || !pupils.length,
        onclick: () => confirm(pupils),
      },
      art("play"),
      h("span", {}, label),
      pupils.map((pupil) => h("span.lesson-pupil", { key: pupil.id }, pupilLabel(pupil))),
    );

  return (roster, wayOut) => {
    const isHere = (/** @type {Attendance} */ { pupil }) =>
      roster.myPupils.some(({ id }) => id === pupil.id);
    const open = roster.attendance.filter(
      (each) =>
        isHere(each) || each.status === "FREED" || (each.status === "ABSENT" && !roster.locked),
    );
    const picked = open.map(({ pupil }) => pupil).filter(({ id }) => chosen.has(id));
    // Offered, and not chosen in advance: other children may have this device today.
    const remembered = lastPupils.read() ?? [];
    const again = open.map(({ pupil }) => pupil).filter(({ id }) => remembered.includes(id));

    /** @param {Attendance} attendance */
    function tile(attendance) {
      const { pupil, status } = attendance;
      const isSeated = isHere(attendance) && status === "PLAYING";
      const isPicked = picked.includes(pupil);
      const hasRoom = isPicked || picked.length < MOST_PUPILS;
      return h(
        "button.button.pupil-tile",
        {
          type: "button",
          key: pupil.id,
          disabled: !open.includes(attendance) || isSeated || !hasRoom,
          "aria-pressed": String(isPicked),
          onclick: () => chosen.delete(pupil.id) || chosen.add(pupil.id),
        },
        pupilLabel(pupil),
        isPicked && art("check", "picked"),
      );
    }

    return h(
      "div.picker",
      {},
      h("h1", {}, art("hand"), t("whoIsHere"), h("small.tag", {}, roster.className)),
      !open.length && h("p.callout", {}, t("nobodyToPick")),
      h("div.pupil-tiles", {}, roster.attendance.map(tile)),
      h(
        "div.row.picker-bar",
        {},
        again.length > 0 && !picked.length
          ? joinButton(t("sameAgain"), again, "sunny")
          : joinButton(t("thatIsUs"), picked, "go"),
        wayOut,
      ),
    );
  };
}
