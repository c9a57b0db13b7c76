// Keyboard play: focus, and the arrow keys on a board.

const STEPS = new Map([
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
]);

let usesKeyboard = false;
addEventListener(
  "keydown",
  () => {
    usesKeyboard = true;
  },
  true,
);
addEventListener(
  "pointerdown",
  () => {
    usesKeyboard = false;
  },
  true,
);

/** If the focused control has been removed, focuses the first one marked `data-next`. */
export function keepFocus() {
  if (!usesKeyboard || document.activeElement !== document.body) return;
  /** @type {HTMLElement | null} */ (document.querySelector("[data-next]"))?.focus();
}

/** The props that make part of a drawing a button. @param {string} label @param {() => unknown} onclick */
export function pressable(label, onclick) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = STEPS.get(event.key);
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    return step ? focusTowards(/** @type {SVGElement} */ (event.currentTarget), step) : onclick();
  }
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "data-next": true,
    onclick,
    onkeydown,
  };
}

/** @param {SVGElement} from @param {number[]} step */
function focusTowards(from, [right, down]) {
  const [x, y] = centre(from);
  const ahead = [...(from.ownerSVGElement?.querySelectorAll("[role=button]") ?? [])]
    .map((button) => {
      const [dx, dy] = [centre(button)[0] - x, centre(button)[1] - y];
      const along = dx * right + dy * down;
      return { button, along, cost: along + 2 * Math.abs(dx * down + dy * right) };
    })
    .filter(({ along }) => along > from.getBoundingClientRect().width / 3)
    .sort((one, other) => one.cost - other.cost);
  /** @type {SVGElement | undefined} */ (ahead[0]?.button)?.focus();
}

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}
