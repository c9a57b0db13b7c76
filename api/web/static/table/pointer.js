// In a first game, a hand points at the next thing to tap, until the player has tapped it once.
// It reads only the page, so it knows nothing that the screen does not show.

import { h, redraw } from "../ui/dom.js";
import { storedValue } from "../ui/storage.js";
import { repeat } from "../ui/time.js";
import { art } from "../ui/widgets.js";

// Controls move without a redraw too: in an animation, or when the tablet is turned.
const MEASURE_MILLISECONDS = 150;
const HAND_PIXELS = 64;

/** @param {string} slug The game's. @param {FirstStep[]} steps @param {AbortSignal} signal @returns {() => View} */
export function firstGamePointer(slug, steps, signal) {
  const learnt = storedValue(`learnt.${slug}`);
  /** @type {string[]} */
  const names = learnt.read() ?? [];
  const toLearn = () => steps.filter((step) => !names.includes(step.name));
  /** @type {View} */
  let shown = null;
  /** The step of the event that is being handled. @type {FirstStep | undefined} */
  let tried;

  function measure() {
    const selectors = toLearn().flatMap((step) => step.selectors);
    const control = selectors
      .flatMap((selector) => [...document.querySelectorAll(selector)])
      .find(isUncovered);
    const view = control ? pointerAt(control) : null;
    if (JSON.stringify(view) !== JSON.stringify(shown)) redraw();
    shown = view;
  }

  /** @param {Event} event */
  function beforeHandling(event) {
    const isPress = !(event instanceof KeyboardEvent) || ["Enter", " "].includes(event.key);
    const target = /** @type {Element} */ (event.target);
    tried = toLearn().find((step) => isPress && target.closest(step.selectors.join()));
  }

  /** By now the control has been redrawn. The second tap of a double tap never gets here. */
  function afterHandling() {
    if (!tried) return;
    names.push(tried.name);
    learnt.write(names);
    measure();
  }

  for (const type of ["click", "keydown"]) {
    addEventListener(type, beforeHandling, { capture: true, signal });
    addEventListener(type, afterHandling, { signal });
  }
  repeat(MEASURE_MILLISECONDS, signal, measure);
  return () => shown;
}

/** Whether it is on the screen, and not under a card, a menu or a dialog. @param {Element} control */
function isUncovered(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** A group of buttons gets only the ring: the hand would seem to pick one. @param {Element} control */
function pointerAt(control) {
  const box = control.getBoundingClientRect();
  const isGroup = control.querySelector("button") !== null;
  const [left, top, width, height] = [box.x, box.y, box.width, box.height].map(
    (pixels) => `${Math.round(pixels)}px`,
  );
  const isLow = box.bottom + HAND_PIXELS > innerHeight;
  return h(
    "div.pointer",
    { css: { left, top, width, height } },
    !isGroup && h("div", { class: isLow && "from-above" }, art("hand", "hopping")),
  );
}
