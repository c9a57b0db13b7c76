// A double tap acts once. Its second tap would otherwise press whatever the first one brought up.

const DOUBLE_TAP_MILLISECONDS = 350;
const FINGER_PIXELS = 30;
const CONTROLS = "a, button, label, summary, [role=button]";

/** @typedef {{x: number, y: number, control: Element | null, box?: DOMRect}} Tap */

/**
 * Drops a tap that quickly follows another on the same spot. The keyboard is never held back.
 * A control that is meant to be tapped several times, such as a digit, has `data-repeats`.
 * @param {HTMLElement} root
 */
export function ignoreSecondTaps(root) {
  /** @type {Tap | null} */
  let previous = null;
  let previousEnd = 0;
  /** The tap whose finger is down. @type {Tap | null} */
  let current = null;
  let isSecond = false;

  /** @param {PointerEvent} event */
  function onPress(event) {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    current = {
      x: event.clientX,
      y: event.clientY,
      control,
      box: control?.getBoundingClientRect(),
    };
    const isRepeat = control === previous?.control && control?.hasAttribute("data-repeats");
    const isQuick = event.timeStamp - previousEnd < DOUBLE_TAP_MILLISECONDS;
    isSecond = previous !== null && isQuick && isSameSpot(previous, current) && !isRepeat;
  }

  /** A field that has just appeared must not take the focus and open the keyboard. @param {MouseEvent} event */
  function onFocusing(event) {
    if (isSecond && current?.control !== previous?.control) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!current || event.detail === 0) return; // from a key, a label or a screen reader
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else previous = current;
    previousEnd = event.timeStamp;
    current = null;
    isSecond = false;
  }

  root.addEventListener("pointerdown", onPress, true);
  root.addEventListener("mousedown", onFocusing, true);
  root.addEventListener("click", onClick, true);
}

/** Within a finger's width of the first tap, or where its control was. @param {Tap} first @param {Tap} second */
function isSameSpot(first, { x, y }) {
  const { box } = first;
  if (Math.hypot(x - first.x, y - first.y) < FINGER_PIXELS) return true;
  return box !== undefined && x > box.left && x < box.right && y > box.top && y < box.bottom;
}
