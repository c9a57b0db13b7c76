"""Makes a card of one row, or finds all that is wrong with it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from domain.mayage.pack import LEVELS, MAX_ANSWER_LENGTH, AnswerKind, Card
from domain.mayage.spelling import plain
from services.packs.sheets.cell_errors import error_in
from services.packs.sheets.columns import Column, Header
from services.packs.sheets.grid import CellKind, Row, SheetCell
from services.packs.sheets.limits import MAX_ENTRIES, MAX_NAME_LENGTH, MAX_PROMPT_LENGTH
from services.packs.sheets.numerals import is_ambiguous, standard
from services.packs.sheets.sheet import Problem, ProblemCode, quoted
from services.packs.sheets.text import words

T = TypeVar("T")


def _meaning(value: T, spellings: str) -> dict[str, T]:
    return dict.fromkeys(spellings.split(", "), value)


_LEVELS: dict[str, int | None] = {
    **{f"{word}{level}": level for word in ("", "niveau ", "level ") for level in LEVELS},
    **_meaning(1, "facile, easy"),
    **_meaning(2, "moyen, medium"),
    **_meaning(3, "difficile, hard"),
    **_meaning(None, "tous, all"),
}
_ACCENTS = {
    **_meaning(True, "oui, o, yes, y, vrai, true, x, 1"),
    **_meaning(False, "non, n, no, faux, false, 0"),
}
_TYPES: dict[str, AnswerKind | None] = {
    **_meaning(AnswerKind.CHOICE, "choix, choix multiple, qcm, choice, multiple choice"),
    **_meaning(AnswerKind.NUMBER, "nombre, number"),
    **_meaning(AnswerKind.TEXT, "texte, text"),
    **_meaning(AnswerKind.PERFORMED, "a jouer, jouer, action, oral, a dire, dire, parler"),
    **_meaning(AnswerKind.PERFORMED, "mime, mimer, a mimer, dessin, dessiner, a dessiner"),
    **_meaning(AnswerKind.PERFORMED, "perform, performed, speak, spoken, say, draw, drawing"),
    **_meaning(None, "question"),
}
_LONGEST = {
    Column.WORLD: MAX_NAME_LENGTH,
    Column.PROMPT: MAX_PROMPT_LENGTH,
    Column.SKILL: MAX_NAME_LENGTH,
}
_LONGEST_LIST = 1000  # of answers in one cell
_FRENCH_BOOLEANS = {"TRUE": "VRAI", "FALSE": "FAUX"}


class CardReader:
    """Reads one row, and collects its problems."""

    def __init__(self, row: Row, header: Header, *, language: str, decimal_comma: bool) -> None:
        self.problems: list[Problem] = []
        self._row = row.number
        self._decimal_comma = decimal_comma
        self._texts: dict[Column, list[str]] = {column: [] for column in Column}
        self._spoiled: set[Column] = set()  # already reported, so not also "missing"
        for at, cell in row.cells.items():
            if (column := header.columns.get(at)) and self._is_sound(column, cell):
                # A workbook does not store the word that it shows for a boolean.
                french = cell.holds is CellKind.BOOLEAN and language == "fr"
                self._texts[column].append(_FRENCH_BOOLEANS[cell.text] if french else cell.text)

    def card(self, key: str) -> Card | None:
        prompt = self._text(Column.PROMPT)
        kind = self._option(Column.TYPE, _TYPES, "choice, number, text or perform")
        as_typed = kind is AnswerKind.TEXT
        answers = list(dict.fromkeys(self._listed(Column.ANSWER, as_typed=as_typed)))
        wrong = self._listed(Column.WRONG, as_typed=as_typed)
        level = self._option(Column.LEVEL, _LEVELS, "1, 2 or 3")
        accents = self._option(Column.ACCENTS, _ACCENTS, "yes or no")
        if not prompt and Column.PROMPT not in self._spoiled:
            self._report(ProblemCode.NO_PROMPT, "There is no question.")
        if not (
            answers or kind is AnswerKind.PERFORMED or self._spoiled & {Column.ANSWER, Column.TYPE}
        ):
            self._report(
                ProblemCode.NO_ANSWER,
                'There is no answer. Write one, or give the type "perform" to a card that is '
                "to be spoken, mimed or drawn.",
            )
        if kind is AnswerKind.CHOICE and not wrong and Column.WRONG not in self._spoiled:
            self._report(ProblemCode.TYPE_MISMATCH, "A choice card needs a wrong choice.")
        if kind is AnswerKind.PERFORMED and wrong:
            self._report(ProblemCode.TYPE_MISMATCH, "A card to perform cannot have wrong choices.")
        self._check_choices(answers, wrong)
        if self.problems:
            return None
        return Card.written(
            key=key,
            prompt=prompt,
            answers=answers,
            wrong=wrong,
            performed=kind is AnswerKind.PERFORMED,
            skill=self._text(Column.SKILL) or None,
            level=level,
            accents_count=bool(accents) or _only_accents_tell_apart(answers, wrong),
        )

    def _is_sound(self, column: Column, cell: SheetCell) -> bool:
        if error := error_in(cell):
            self._spoil(column, cell.text, *error)
            return False
        return self._fits(column, cell.text, _LONGEST.get(column, _LONGEST_LIST))

    def _fits(self, column: Column, text: str, longest: int) -> bool:
        if len(text) > longest:
            self._spoil(column, text, ProblemCode.TOO_LONG, f"is over {longest} characters long.")
        return len(text) <= longest

    def _text(self, column: Column) -> str:
        return "".join(self._texts[column])

    def _listed(self, column: Column, *, as_typed: bool) -> list[str]:
        whole_list = "|".join(self._texts[column])
        entries = [entry for part in whole_list.split("|") if (entry := part.strip())]
        if len(entries) > MAX_ENTRIES:
            excess = f"lists over {MAX_ENTRIES} entries."
            self._spoil(column, whole_list, ProblemCode.TOO_LONG, excess)
            return []
        listed = []
        for entry in entries:
            if not as_typed and is_ambiguous(entry, decimal_comma=self._decimal_comma):
                whole, decimal = re.sub("[.,]", "", entry), standard(entry)
                doubt = f"could be {whole} or {decimal}. Write it in one of these two ways."
                self._spoil(column, entry, ProblemCode.AMBIGUOUS_NUMBER, doubt)
            elif self._fits(
                column, text := entry if as_typed else standard(entry), MAX_ANSWER_LENGTH
            ):
                listed.append(text)
        return listed

    def _option(self, column: Column, meanings: Mapping[str, T], expected: str) -> T | None:
        text = self._text(column)
        spelling = " ".join(words(standard(text)))
        if spelling and spelling not in meanings:
            advice = f"is not known. Write {expected}, or leave it empty."
            self._spoil(column, text, ProblemCode.UNKNOWN_VALUE, advice)
        return meanings.get(spelling)

    def _check_choices(self, answers: list[str], wrong: list[str]) -> None:
        right = set(map(_look, answers))
        seen = set()
        for choice in wrong:
            look = _look(choice)
            if look in right:
                message = f"The answer {quoted(choice)} is also among the wrong choices."
                self._report(ProblemCode.ANSWER_AMONG_WRONG, message)
            elif look in seen:
                message = f"The wrong choice {quoted(choice)} is there twice."
                self._report(ProblemCode.DUPLICATE_CHOICE, message)
            seen.add(look)

    def _spoil(self, column: Column, text: str, code: ProblemCode, cause: str) -> None:
        self._spoiled.add(column)
        self._report(code, f"The {column} {quoted(text)} {cause}")

    def _report(self, code: ProblemCode, message: str) -> None:
        self.problems.append(Problem(self._row, code, message))


def _look(choice: str) -> tuple[str, str]:
    """`same_answer`, except that accents and capitals count: a spelling card may turn on them."""
    return plain(choice, accents_count=True), "".join(filter(str.isupper, choice))


def _only_accents_tell_apart(answers: list[str], wrong: list[str]) -> bool:
    accented = {plain(text, accents_count=True) for text in (*answers, *wrong)}
    bare = Counter(plain(text, accents_count=False) for text in accented)
    return any(bare[plain(choice, accents_count=False)] > 1 for choice in wrong)
