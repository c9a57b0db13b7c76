// The form that opens a lesson. It starts from last time's choices, so one tap is enough.

import { randomHex } from "../../../fairness/bytes.js";
import { query } from "../../../net/api.js";
import { Refused } from "../../../net/http.js";
import { DESCRIPTORS, descriptorOf, isKnown } from "../../../table/descriptors.js";
import { h } from "../../../ui/dom.js";
import { go, link } from "../../../ui/navigation.js";
import { art, button, choice, errorScreen, loading, setter, toggle } from "../../../ui/widgets.js";
import { translate } from "../../../words/index.js";
import { CHOICES, send } from "../requests.js";
import { t } from "../words.js";

const CLASS = `query ($id: ID!) {
  class(id: $id) { name } lessons(classId: $id, first: 1) { id status ${CHOICES} }
}`;
const MINUTES = [0, 15, 30, 45];
const TURN_SECONDS = [0, 30, 60, 120];

/** @type {LessonChoices} */
const FIRST_TIME = {
  kind: (DESCRIPTORS.find(({ asksQuestions }) => asksQuestions) ?? DESCRIPTORS[0]).kind,
  rules: {},
  tableSize: 4,
  minutes: null,
  turnSeconds: 0,
  review: false,
};

/** @type {AsyncPage} */
export async function newLessonPage({ query: parameters, signal }) {
  const classId = parameters.get("class") ?? "";

  /** A class has one open lesson at a time, which a colleague may have opened. */
  async function readOrRejoin() {
    const { class: taught, lessons } = await query(CLASS, { id: classId });
    const isOpen = lessons.length > 0 && lessons[0].status !== "ENDED";
    if (isOpen && !signal.aborted) go(`/lessons/${lessons[0].id}`, { replace: true });
    return { taught, last: lessons[0]?.choices };
  }

  /** @param {object} input */
  async function open(input) {
    try {
      const variables = { input: { ...input, classId, commandId: randomHex() } };
      const { id } = await send("openLesson", variables, "... on Lesson { id }");
      if (!signal.aborted) go(`/lessons/${id}`, { replace: true });
    } catch (error) {
      const isTaken = error instanceof Refused && error.refusal.reason === "LESSON_ALREADY_OPEN";
      if (!isTaken) throw error;
      await readOrRejoin();
    }
  }

  const { taught, last } = await readOrRejoin();
  if (signal.aborted) return loading;
  if (!taught)
    return () =>
      errorScreen(t("notYourClass"), link("button go", "/classes", art("people"), t("myClasses")));
  const form = lessonForm(last && isKnown(last) ? last : FIRST_TIME, parameters, open);
  return () =>
    h(
      "div.home.lesson",
      {},
      h(
        "div.lesson-top",
        {},
        h("h1", {}, t("newLessonFor", { name: taught.name })),
        link("button plain", `/classes/${classId}`, t("backToClass")),
      ),
      form(),
    );
}

/** @param {LessonChoices} last @param {URLSearchParams} parameters @param {(input: object) => Promise<void>} open */
function lessonForm(last, parameters, open) {
  const chosen = { ...last, minutes: last.minutes ?? 0 };
  const set = setter(chosen);
  const gameForms = Object.fromEntries(
    DESCRIPTORS.map(({ kind, optionsForm }) => [
      kind,
      optionsForm?.(parameters, { last: kind === last.kind ? last.rules : {} }),
    ]),
  );
  let isOpening = false;

  async function submit() {
    const { rulesField, defaultOptions, asksQuestions = false } = descriptorOf(chosen);
    isOpening = true;
    await open({
      rules: { [rulesField]: gameForms[chosen.kind]?.options() ?? defaultOptions() },
      tableSize: tableSize(),
      minutes: chosen.minutes || null,
      turnSeconds: chosen.turnSeconds,
      review: chosen.review && asksQuestions,
    }).finally(() => {
      isOpening = false;
    });
  }

  const tableSize = () => Math.min(chosen.tableSize, Math.max(...descriptorOf(chosen).seatCounts));

  /** @param {"minutes" | "turnSeconds"} name @param {number[]} usual @param {string} unit */
  function duration(name, usual, unit) {
    // A lesson that a program opened may have another.
    const values = [...new Set([...usual, last[name] ?? 0])].sort((one, other) => one - other);
    return choice(
      t(`option.${name}`),
      values.map((value) => [value, value ? `${value} ${unit}` : t(`option.${name}.none`)]),
      chosen[name],
      set(name),
    );
  }

  return () => {
    const { slug, seatCounts, asksQuestions } = descriptorOf(chosen);
    const games = choice(
      t("game"),
      DESCRIPTORS.map(({ kind, icon, name }) => [kind, [art(icon), translate(name)]]),
      chosen.kind,
      set("kind"),
    );
    const tableOptions = [
      choice(
        t("tableSize"),
        seatCounts.map((count) => [count, count]),
        tableSize(),
        set("tableSize"),
      ),
      duration("minutes", MINUTES, "min"),
      duration("turnSeconds", TURN_SECONDS, "s"),
      asksQuestions && toggle(t("option.review"), chosen.review, set("review")),
    ];
    return [
      h(
        "div.columns",
        {},
        h(
          "section.box",
          { class: slug },
          h("div.options", {}, games, gameForms[chosen.kind]?.view()),
        ),
        h("section.panel", {}, h("div.options", {}, tableOptions)),
      ),
      h(
        "div.row.lesson-bar",
        {},
        button(t("openLesson"), submit, { icon: "play", class: "go big", disabled: isOpening }),
      ),
    ];
  };
}
