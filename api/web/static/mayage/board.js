// Draws the board: seven islands in a sea, and the stepping stones between them.

import { inTurnOnTop, pawnOffset } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { pressable } from "../ui/keyboard.js";
import { artAt } from "../ui/widgets.js";
import { t } from "./words.js";
import { pictureOf, spaceName } from "./worlds.js";

const SCALE = 6;
const LABEL_LINE = /\S.{0,10}(?=\s|$)|\S{11}/gu;
const LABEL_LETTERS = 8; // a longer line is squeezed to LABEL_WIDTH
const LABEL_WIDTH = 78;
const RADII = { START: 40, WORLD: 50, RED: 21, PLAIN: 16 };
const ISLAND =
  "M-46-14c2-22 22-34 42-32 16-5 40 6 46 24 10 14 6 36-6 48-8 16-34 22-50 15-22 0-38-22-32-55z";

/** @param {Space} space */
const at = ({ x, y }, right = 0, down = 0) => ({
  transform: `translate(${x * SCALE + right}px, ${y * SCALE + down}px)`,
});

/** @param {Journey} journey @param {Walk[]} walks Those to light. @param {(walk: Walk) => unknown} [onWalk] */
export function journeyBoard(journey, walks, onWalk) {
  const byKey = Object.fromEntries(journey.spaces.map((space) => [space.key, space]));
  const point = (/** @type {Space} */ { x, y }) => `${x * SCALE} ${y * SCALE}`;
  const d = journey.spaces
    .flatMap((space) =>
      space.neighbors
        .filter((key) => key > space.key)
        .map((key) => `M${point(space)}L${point(byKey[key])}`),
    )
    .join("");
  return h(
    "svg.board.sea",
    {
      class: walks.length > 0 && "choosing",
      viewBox: "-24 -26 648 648",
      role: "group",
      "aria-label": t("name"),
    },
    h("rect.water", { x: -21, y: -23, width: 642, height: 642, rx: 46 }),
    h("use", { href: "#seascape" }),
    h("path.causeway", { d }),
    h("path.planks", { d }),
    h(
      "g",
      {},
      journey.spaces.map((space) =>
        spaceView(
          space,
          walks.some((walk) => walk.destination === space.key),
        ),
      ),
    ),
    h("g", { "aria-hidden": "true" }, journey.spaces.map(worldLabel)),
    h(
      "g",
      {},
      inTurnOnTop(journey.explorers, journey.turn).map((explorer) =>
        explorerView(journey, explorer, byKey[explorer.space]),
      ),
    ),
    h(
      "g",
      {},
      walks.map((walk) =>
        destination(journey, byKey[walk.destination], onWalk && (() => onWalk(walk))),
      ),
    ),
  );
}

/** @param {Space} space @param {boolean} isLit */
function spaceView(space, isLit) {
  const face = space.world
    ? [
        h("path.shore", { d: ISLAND }),
        h("path.land", { d: ISLAND, transform: "scale(.84)" }),
        labelLines(space.world).length > 1
          ? artAt(pictureOf(space.key), 42, 0, -16)
          : artAt(pictureOf(space.key), 54, 0, -8),
      ]
    : [
        h("circle", { r: RADII[space.kind] }),
        space.kind === "RED" && artAt("umbrella", 30),
        space.kind === "START" && artAt("compass", 66),
      ];
  return h(
    "g.space",
    {
      class: `${space.world ? `world-${space.key}` : `is-${space.kind.toLowerCase()}`} ${isLit ? "lit" : ""}`,
      css: at(space),
    },
    h(
      "g",
      { class: isLit && "beating" },
      isLit && h("circle.halo", { r: RADII[space.kind] + 8 }),
      h("g.ground", {}, face),
    ),
  );
}

/** @param {World} world */
function labelLines({ name }) {
  const [first = "", second, more] = name.match(LABEL_LINE) ?? [];
  return second ? [first, more ? `${second}…` : second] : [first];
}

/** A name stays on its island, clear of the stones round it. @param {Space} space */
function worldLabel(space) {
  if (!space.world) return null;
  const lines = labelLines(space.world);
  return lines.map((line, index) =>
    h(
      "text.world-name",
      {
        css: at(space, 0, 34 - 14 * (lines.length - 1 - index)),
        textLength: line.length > LABEL_LETTERS && LABEL_WIDTH,
        lengthAdjust: "spacingAndGlyphs",
      },
      line,
    ),
  );
}

/** @param {Journey} journey @param {Explorer} explorer @param {Space} space */
function explorerView(journey, explorer, space) {
  const together = journey.explorers.filter((other) => other.space === space.key);
  const [right, down] = pawnOffset(together.indexOf(explorer), together.length);
  const label = `${t(`pawn.${explorer.color}`)}, ${spaceName(journey, space.key)}`;
  return h(
    "g.pawn",
    {
      key: explorer.color,
      role: "img",
      "aria-label": label,
      css: at(space, right * 19, down * 19 - 8),
    },
    h(
      "g",
      { class: explorer.color === journey.turn && "hopping" },
      artAt(`pawn-${explorer.color}`, 54),
    ),
  );
}

/** @param {Journey} journey @param {Space} space @param {(() => unknown) | undefined} go */
function destination(journey, space, go) {
  const explorer = journey.explorers.find((each) => each.color === journey.turn);
  const isWon = explorer?.suitcase.some((world) => world.key === space.key);
  const label = t(isWon ? "goToWon" : "goTo", { place: spaceName(journey, space.key) });
  return h(
    "g.destination",
    { key: space.key, "data-space": space.key, css: at(space), ...(go && pressable(label, go)) },
    h("circle.reach", { r: RADII[space.kind] + 18 }),
    space.kind === "PLAIN" && artAt("steps", 24),
    isWon && artAt("check", 30, 34, -34),
  );
}
