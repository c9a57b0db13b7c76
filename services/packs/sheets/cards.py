"""Makes a card of one row, or finds all that is wrong with it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from domain.mayage.pack import MAX_ANSWER_LENGTH, Card
from domain.mayage.spelling import plain
from services.packs.sheets import vocabulary
from services.packs.sheets.answer_keys import AnswerKey, Convention
from services.packs.sheets.cell_errors import error_in
from services.packs.sheets.columns import Header
from services.packs.sheets.grid import CellKind, Row, SheetCell
from services.packs.sheets.limits import MAX_ENTRIES, MAX_NAME_LENGTH, MAX_PROMPT_LENGTH
from services.packs.sheets.messages import rows as say
from services.packs.sheets.numerals import is_ambiguous, shortest, standard
from services.packs.sheets.remarks import Message, Remark, Value, verbatim
from services.packs.sheets.text import look, opposite_of, truth_of, words
from services.packs.sheets.titles import Column
from services.packs.sheets.vocabulary import CardType, Vocabulary

T = TypeVar("T")

_LONGEST = {
    Column.WORLD: MAX_NAME_LENGTH,
    Column.PROMPT: MAX_PROMPT_LENGTH,
    Column.SKILL: MAX_NAME_LENGTH,
}
_LONGEST_LIST = 1000  # of answers in one cell
_TYPED = (CardType.NUMBER, CardType.TEXT)
_TRUTHS = {"en": {True: "True", False: "False"}, "fr": {True: "Vrai", False: "Faux"}}


class Habits(Struct, frozen=True):
    """What the whole sheet tells about each of its rows."""

    language: str
    decimal_comma: bool
    convention: Convention
    is_true_or_false: bool  # every answer is, so "V" is no Roman numeral


class CardReader:
    """Reads one row, and collects its problems."""

    def __init__(self, row: Row, header: Header, habits: Habits) -> None:
        self.problems: list[Remark] = []
        self._row = row.number
        self._habits = habits
        self._has_choice_columns = bool(header.all(Column.CHOICE))
        self._texts: dict[Column, list[str]] = {column: [] for column in Column}
        self._spoiled: set[Column] = set()  # already reported, so not also "missing"
        # A workbook stores these as numbers, so their comma or point is not in doubt.
        self._numbers = {it.text for it in row.cells.values() if it.holds is CellKind.NUMBER}
        for at, cell in row.cells.items():
            if (column := header.columns.get(at)) and self._is_sound(column, cell):
                self._texts[column].append(cell.text)

    def card(self, key: str, answer_key: AnswerKey) -> Card | None:
        prompt = self._text(Column.PROMPT)
        kind = self._option(vocabulary.TYPE)
        right, others = self._right_and_wrong(answer_key, kind)
        answers = list(dict.fromkeys(self._entries(Column.ANSWER, right, kind)))
        wrong = self._entries(Column.WRONG, others, kind)
        if len(answers) == 1 and not wrong and kind not in (*_TYPED, CardType.PERFORMED):
            answers, wrong = self._true_or_false(answers[0], kind)
        level, accents = self._option(vocabulary.LEVEL), self._option(vocabulary.ACCENTS)
        if not prompt and Column.PROMPT not in self._spoiled:
            self._report(say.NO_PROMPT)
        self._check_kind(kind, answers, wrong)
        self._check_choices(answers, wrong)
        if self.problems:
            return None
        return Card.written(
            key=key,
            prompt=prompt,
            answers=answers,
            wrong=wrong,
            performed=kind is CardType.PERFORMED,
            skill=self._text(Column.SKILL) or None,
            level=level,
            accents_count=bool(accents) or _only_accents_tell_apart(answers, wrong),
        )

    def _right_and_wrong(
        self, key: AnswerKey, kind: CardType | None
    ) -> tuple[list[str], list[str]]:
        if self._spoiled & {Column.ANSWER, Column.CHOICE}:
            return [], []
        convention = self._habits.convention
        if not key.choices:
            could_be_a_place = self._has_choice_columns and kind in (None, CardType.CHOICE)
            if could_be_a_place and not self._habits.is_true_or_false:
                self._check_is_no_place(key)
            return _split(self._texts[Column.ANSWER]), _split(self._texts[Column.WRONG])
        if not key.text:
            # For a typed answer, templates list every accepted form in the columns of choices.
            texts = list(key.choices.values())
            return (texts, []) if kind in _TYPED else ([], texts)
        if isinstance(place := convention.right_place(key), Remark):
            self._spoiled.add(Column.ANSWER)
            self.problems.append(place)
            return [], []
        return [key.choices[place]], [text for at, text in key.choices.items() if at != place]

    def _check_is_no_place(self, key: AnswerKey) -> None:
        if self._habits.convention.seems_to_name_a_choice(key):
            self._spoil(say.NO_CHOICES, Column.ANSWER, key.text)

    def _true_or_false(self, answer: str, kind: CardType | None) -> tuple[list[str], list[str]]:
        if opposite := opposite_of(answer):
            return [answer], [opposite]
        if kind is CardType.TRUE_OR_FALSE or self._habits.is_true_or_false:
            if (truth := truth_of(answer)) is not None:
                names = _TRUTHS[self._habits.language]
                return [names[truth]], [names[not truth]]
            self._spoil(say.NEITHER_TRUE_NOR_FALSE, Column.ANSWER, answer)
        return [answer], []

    def _is_sound(self, column: Column, cell: SheetCell) -> bool:
        if error := error_in(cell):
            self._spoil(error, column, cell.text)
            return False
        return self._fits(column, cell.text, _LONGEST.get(column, _LONGEST_LIST))

    def _fits(self, column: Column, text: str, longest: int) -> bool:
        if len(text) > longest:
            self._spoil(say.TOO_LONG, column, text, most=longest)
        return len(text) <= longest

    def _text(self, column: Column) -> str:
        return "".join(self._texts[column])

    def _entries(self, column: Column, entries: list[str], kind: CardType | None) -> list[str]:
        if len(entries) > MAX_ENTRIES:
            self._spoil(say.TOO_MANY_ENTRIES, column, "|".join(entries), most=MAX_ENTRIES)
            return []
        kept = []
        for entry in entries:
            if kind is CardType.TEXT:
                text = entry
            elif entry in self._numbers:
                text = standard(entry, keeps_point_zero=True)
            elif is_ambiguous(entry, decimal_comma=self._habits.decimal_comma):
                whole, decimal = verbatim(re.sub("[.,]", "", entry)), verbatim(shortest(entry))
                self._spoil(say.THOUSANDS_OR_DECIMAL, column, entry, whole=whole, decimal=decimal)
                continue
            else:
                text = standard(entry)
            if self._fits(column, text, MAX_ANSWER_LENGTH):
                kept.append(text)
        return kept

    def _option(self, known: Vocabulary[T]) -> T | None:
        text = self._text(known.column)
        spelling = " ".join(words(shortest(text)))
        if spelling and spelling not in known.meanings:
            self._spoil(say.UNKNOWN_VALUE, known.column, text, expected=known.expected)
        return known.meanings.get(spelling)

    def _check_kind(self, kind: CardType | None, answers: list[str], wrong: list[str]) -> None:
        if self._spoiled & {Column.ANSWER, Column.CHOICE, Column.TYPE}:
            return
        if not answers and kind is not CardType.PERFORMED:
            self._report(say.NO_ANSWER)
        if kind is CardType.CHOICE and not wrong and Column.WRONG not in self._spoiled:
            self._report(say.NO_WRONG_CHOICE)
        if kind is CardType.PERFORMED and wrong:
            self._report(say.PERFORMED_WITH_CHOICES)

    def _check_choices(self, answers: list[str], wrong: list[str]) -> None:
        right = set(map(look, answers))
        seen = set()
        for choice in wrong:
            if (form := look(choice)) in right:
                self._report(say.ANSWER_AMONG_WRONG, text=choice)
            elif form in seen:
                self._report(say.DUPLICATE_CHOICE, text=choice)
            seen.add(form)

    def _spoil(self, message: Message, column: Column, text: str, **values: Value) -> None:
        self._spoiled.add(column)
        self._report(message, column=column.value, text=text, **values)

    def _report(self, message: Message, **values: Value) -> None:
        self.problems.append(message.at(self._row, **values))


def _split(cells: Iterable[str]) -> list[str]:
    return [entry for cell in cells for part in cell.split("|") if (entry := part.strip())]


def _only_accents_tell_apart(answers: list[str], wrong: list[str]) -> bool:
    accented = {plain(text, accents_count=True) for text in (*answers, *wrong)}
    bare = Counter(plain(text, accents_count=False) for text in accented)
    return any(bare[plain(choice, accents_count=False)] > 1 for choice in wrong)
