"""Makes a card of one row, or finds all that is wrong with it."""

import re
from typing import TypeVar

from msgspec import Struct

from domain.mayage.pack import MAX_ANSWER_LENGTH, Card, ChoicePicture, Picture
from services.packs.sheets import vocabulary
from services.packs.sheets.answer_keys import AnswerKey, Convention
from services.packs.sheets.cell_errors import error_in
from services.packs.sheets.checks import CardChecks
from services.packs.sheets.columns import Header
from services.packs.sheets.grid import CellKind, Row, SheetCell
from services.packs.sheets.limits import (
    MAX_LIST_LENGTH,
    MAX_LITERAL_LIST_LENGTH,
    MAX_NAME_LENGTH,
    MAX_PROMPT_LENGTH,
)
from services.packs.sheets.messages import rows as say
from services.packs.sheets.numerals import is_ambiguous, shortest, standard
from services.packs.sheets.remarks import Remark, verbatim
from services.packs.sheets.text import literal_entries, opposite_of, truth_of, words
from services.packs.sheets.titles import Column
from services.packs.sheets.vocabulary import CardType, Vocabulary

T = TypeVar("T")

_LONGEST = {
    Column.WORLD: MAX_NAME_LENGTH,
    Column.PROMPT: MAX_PROMPT_LENGTH,
    Column.SKILL: MAX_NAME_LENGTH,
}
_EXACT = (CellKind.LITERAL, CellKind.PICTURE)
_LISTS = (Column.ANSWER, Column.WRONG, Column.CHOICE)
_TYPED = (CardType.NUMBER, CardType.TEXT)
_TRUTHS = {"en": {True: "True", False: "False"}, "fr": {True: "Vrai", False: "Faux"}}


class Habits(Struct, frozen=True):
    """What the whole sheet tells about each of its rows."""

    language: str
    decimal_comma: bool
    convention: Convention
    is_true_or_false: bool  # every answer is, so "V" is no Roman numeral


class CardReader(CardChecks):
    """Reads one row, and collects its problems."""

    def __init__(self, row: Row, header: Header, habits: Habits) -> None:
        super().__init__(row.number)
        self._habits = habits
        self._has_choice_columns = bool(header.all(Column.CHOICE))
        self._texts: dict[Column, list[str]] = {column: [] for column in Column}
        self._picture: Picture | None = None
        self._exact: set[str] = set()  # entries that are kept as written, even if they are numbers
        # A workbook stores these as numbers, so their comma or point is not in doubt.
        self._numbers = {it.text for it in row.cells.values() if it.holds is CellKind.NUMBER}
        for at, cell in row.cells.items():
            if (column := header.columns.get(at)) and self._is_sound(column, cell):
                self._take(column, cell)

    def _take(self, column: Column, cell: SheetCell) -> None:
        if column not in _LISTS:
            self._texts[column].append(cell.text)
            self._picture = self._picture or cell.picture
            return
        entries = _entries_in(column, cell)
        self._texts[column] += entries
        if cell.holds in _EXACT or cell.picture:
            self._exact.update(entries)
        if cell.picture and entries:
            has_caption = cell.holds is not CellKind.PICTURE
            self.choice_pictures.append(ChoicePicture(entries[0], cell.picture, has_caption))

    def card(self, key: str, answer_key: AnswerKey) -> Card | None:
        prompt = self._text(Column.PROMPT)
        kind = self._option(vocabulary.TYPE)
        right, others = self._right_and_wrong(answer_key, kind)
        answers = list(dict.fromkeys(self._entries(Column.ANSWER, right, kind)))
        wrong = self._entries(Column.WRONG, others, kind)
        if len(answers) == 1 and not wrong and kind not in (*_TYPED, CardType.PERFORMED):
            answers, wrong = self._true_or_false(answers[0], kind)
        level, accents = self._option(vocabulary.LEVEL), self._option(vocabulary.ACCENTS)
        if not prompt and Column.PROMPT not in self.spoiled:
            self.report(say.NO_PROMPT)
        self._check_kind(kind, answers, wrong)
        return self.checked(
            key=key,
            prompt=prompt,
            picture=self._picture,
            answers=answers,
            wrong=wrong,
            performed=kind is CardType.PERFORMED,
            skill=self._text(Column.SKILL),
            level=level,
            accents_count=bool(accents),
        )

    def _right_and_wrong(
        self, key: AnswerKey, kind: CardType | None
    ) -> tuple[list[str], list[str]]:
        if self.spoiled & {Column.ANSWER, Column.CHOICE}:
            return [], []
        convention = self._habits.convention
        if not key.choices:
            could_be_a_place = self._has_choice_columns and kind in (None, CardType.CHOICE)
            if could_be_a_place and not self._habits.is_true_or_false:
                self._check_is_no_place(key)
            return self._texts[Column.ANSWER], self._texts[Column.WRONG]
        if not key.text:
            # For a typed answer, templates list every accepted form in the columns of choices.
            texts = list(key.choices.values())
            return (texts, []) if kind in _TYPED else ([], texts)
        if isinstance(place := convention.right_place(key), Remark):
            self.spoiled.add(Column.ANSWER)
            self.problems.append(place)
            return [], []
        return [key.choices[place]], [text for at, text in key.choices.items() if at != place]

    def _check_is_no_place(self, key: AnswerKey) -> None:
        if self._habits.convention.seems_to_name_a_choice(key):
            self.spoil(say.NO_CHOICES, Column.ANSWER, key.text)

    def _true_or_false(self, answer: str, kind: CardType | None) -> tuple[list[str], list[str]]:
        if opposite := opposite_of(answer):
            return [answer], [opposite]
        if kind is CardType.TRUE_OR_FALSE or self._habits.is_true_or_false:
            if (truth := truth_of(answer)) is not None:
                names = _TRUTHS[self._habits.language]
                return [names[truth]], [names[not truth]]
            self.spoil(say.NEITHER_TRUE_NOR_FALSE, Column.ANSWER, answer)
        return [answer], []

    def _is_sound(self, column: Column, cell: SheetCell) -> bool:
        if error := error_in(cell):
            self.spoil(error, column, cell.text)
            return False
        longest_list = MAX_LITERAL_LIST_LENGTH if cell.holds in _EXACT else MAX_LIST_LENGTH
        return self.fits(column, cell.text, _LONGEST.get(column, longest_list))

    def _text(self, column: Column) -> str:
        return "".join(self._texts[column])

    def _entries(self, column: Column, entries: list[str], kind: CardType | None) -> list[str]:
        if not self.are_few(column, entries):
            return []
        kept = []
        for entry in entries:
            if kind is CardType.TEXT or entry in self._exact:
                text = entry
            elif entry in self._numbers:
                text = standard(entry, keeps_point_zero=True)
            elif is_ambiguous(entry, decimal_comma=self._habits.decimal_comma):
                whole, decimal = verbatim(re.sub("[.,]", "", entry)), verbatim(shortest(entry))
                self.spoil(say.THOUSANDS_OR_DECIMAL, column, entry, whole=whole, decimal=decimal)
                continue
            else:
                text = standard(entry)
            if self.fits(column, text, MAX_ANSWER_LENGTH):
                kept.append(text)
        return kept

    def _option(self, known: Vocabulary[T]) -> T | None:
        text = self._text(known.column)
        spelling = " ".join(words(shortest(text)))
        if spelling and spelling not in known.meanings:
            self.spoil(say.UNKNOWN_VALUE, known.column, text, expected=known.expected)
        return known.meanings.get(spelling)

    def _check_kind(self, kind: CardType | None, answers: list[str], wrong: list[str]) -> None:
        if self.spoiled & {Column.ANSWER, Column.CHOICE, Column.TYPE}:
            return
        if not answers and kind is not CardType.PERFORMED:
            self.report(say.NO_ANSWER)
        if kind is CardType.CHOICE and not wrong and Column.WRONG not in self.spoiled:
            self.report(say.NO_WRONG_CHOICE)
        if kind is CardType.PERFORMED and wrong:
            self.report(say.PERFORMED_WITH_CHOICES)


def _entries_in(column: Column, cell: SheetCell) -> list[str]:
    """A cell may list several, unless it is known to be one choice."""
    if cell.holds is CellKind.LITERAL and column is Column.ANSWER:
        parts = literal_entries(cell.text)
    elif cell.holds in _EXACT or (cell.picture and column is not Column.ANSWER):
        parts = [cell.text]
    else:
        parts = cell.text.split("|")
    return [entry for part in parts if (entry := part.strip())]
