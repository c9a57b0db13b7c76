// The fields of the open card.

import { h } from "../../../ui/dom.js";
import { choice, field } from "../../../ui/widgets.js";
import { DECKS, inventedWorlds, UMBRELLA, WORLDS, worldName } from "../pack-names.js";
import { answerFields } from "./answer-fields.js";
import { pictureField } from "./picture-field.js";
import { t } from "./words.js";

const LONGEST_QUESTION = 500;
const LONGEST_LABEL = 60;
const SKILLS_SUGGESTED = 100;
/** @type {EditedCard["kind"][]} */
const KINDS = ["CHOICE", "TYPED", "PERFORMED"];

/**
 * @typedef {<Part extends object>(part: Part, values: Partial<Part>) => void} Change
 * @typedef {{target: HTMLInputElement}} Typing
 */

/** @param {EditedCard} card @param {Draft<EditedCard>} draft @param {Change} change */
export function cardForm(card, draft, change) {
  const answers = answerFields(card, change);
  const picture = pictureField(
    () => card.picture,
    (picture) => change(card, { picture }),
  );
  const skills = [...new Set(draft.cards.flatMap(({ skill }) => skill || []))];
  const worlds = [...DECKS, ...inventedWorlds(draft)];
  let isInventing = false;

  function worldFields() {
    const { language, onlyMyCards } = draft;
    // With only the teacher's cards, all but the umbrella cards are shared out among the worlds.
    const offered = onlyMyCards ? [null, UMBRELLA] : worlds;
    const current = onlyMyCards ? card.world : card.world || WORLDS[0];
    const isNaming = isInventing && !onlyMyCards;
    const selected = isNaming ? offered.length : Math.max(0, offered.indexOf(current));
    const names = offered.map((world) => worldName(world, language));
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      isInventing = target.selectedIndex === offered.length;
      change(card, { world: offered[target.selectedIndex] ?? null });
    };
    const options = (onlyMyCards ? names : [...names, t("inventWorld")]).map((name, index) =>
      h("option", { value: String(index) }, name),
    );
    return [
      h("label.field", {}, t("world"), h("select", { value: String(selected), onchange }, options)),
      isNaming &&
        field(t("worldName"), {
          value: card.world ?? "",
          maxlength: LONGEST_LABEL,
          oninput: (/** @type {Typing} */ { target }) =>
            change(card, { world: target.value || null }),
        }),
    ];
  }

  return () =>
    h(
      "div.card-form",
      {},
      h(
        "div.part",
        {},
        h(
          "label.field",
          {},
          t("question"),
          h("textarea", {
            value: card.question,
            rows: 2,
            maxlength: LONGEST_QUESTION,
            lang: draft.language,
            oninput: (/** @type {Typing} */ { target }) => change(card, { question: target.value }),
          }),
        ),
        picture(t("question")),
      ),
      choice(
        t("cardKind"),
        KINDS.map((kind) => [kind, t(`kind.${kind}`)]),
        card.kind,
        (kind) => change(card, { kind }),
      ),
      answers(),
      worldFields(),
      field(t("skill"), {
        value: card.skill ?? "",
        maxlength: LONGEST_LABEL,
        list: "skills",
        oninput: (/** @type {Typing} */ { target }) =>
          change(card, { skill: target.value || null }),
      }),
      h(
        "datalist",
        { id: "skills" },
        skills.slice(0, SKILLS_SUGGESTED).map((skill) => h("option", {}, skill)),
      ),
      choice(
        t("level"),
        [null, 1, 2, 3].map((level) => [level, level ?? t("everyLevel")]),
        card.level,
        (level) => change(card, { level }),
      ),
    );
}
