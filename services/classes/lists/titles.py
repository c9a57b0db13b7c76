"""Finds the row that names a list's columns."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from services.packs.sheets.text import words

Cells = dict[int, str]

MAX_HEADER_ROW = 30

_PUPIL = {"eleve", "eleves", "enfant", "enfants", "pupil", "pupils", "student", "students", "child"}
_FIRST = {"prenom", "prenoms", "first", "firstname", "given", "forename", "forenames", "preferred"}
_LAST = {"famille", "last", "lastname", "surname", "family", "patronyme"}
_NAME = {"nom", "noms", "name", "names"}
_FILLERS = {
    *("1", "and", "complet", "d", "de", "des", "du", "et", "full", "l", "legal", "naissance"),
    *("of", "s", "the", "usage", "usuel"),
}


class Title(Enum):
    FIRST = auto()
    LAST = auto()
    NAME = auto()  # the last name beside a column of first names, and else the whole name
    FIRST_THEN_LAST = auto()
    LAST_THEN_FIRST = auto()


class Header(NamedTuple):
    row: int
    columns: dict[Title, int]


def title_of(text: str) -> Title | None:
    """None for any other column, such as a parent's name or a date of birth."""
    known = [word for word in words(text) if word not in _FILLERS]
    if not known or not set(known) <= _PUPIL | _FIRST | _LAST | _NAME:
        return None
    firsts = [at for at, word in enumerate(known) if word in _FIRST]
    # "Nom" stands for the last name in "Nom Prénom", where "name" does not in "First name".
    lasts = [at for at, word in enumerate(known) if word in _LAST or word in ("nom", "noms")]
    if firsts and lasts:
        return Title.FIRST_THEN_LAST if firsts[0] < lasts[0] else Title.LAST_THEN_FIRST
    if firsts:
        return Title.FIRST
    return Title.NAME if _LAST.isdisjoint(known) else Title.LAST


def find_header(rows: Sequence[Cells]) -> Header | None:
    """The earliest of the rows that name most."""
    headers = [Header(at, _columns(row)) for at, row in enumerate(rows[:MAX_HEADER_ROW])]
    best = max(headers, key=lambda header: len(header.columns), default=None)
    return best if best and best.columns else None


def _columns(row: Cells) -> dict[Title, int]:
    columns: dict[Title, int] = {}
    # "Élève" may number the rows, so a title with "nom" in it comes first.
    for at, text in sorted(row.items(), key=lambda cell: set(words(cell[1])) <= _PUPIL):
        if title := title_of(text):
            columns.setdefault(title, at)
    return columns
