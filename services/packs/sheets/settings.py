"""The second sheet of a workbook that Tablée wrote, which holds the pack's settings.

It also says that the cards' cells are formatted as text, so that `1/2`, `=1` or `1,000` in one is
no spreadsheet's accident.
"""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from services.packs.sheets import vocabulary
from services.packs.sheets.grid import CellKind, Grid, Workbook
from services.packs.sheets.messages.rows import UNKNOWN_VALUE
from services.packs.sheets.remarks import Words
from services.packs.sheets.sheet import Settings, Unreadable
from services.packs.sheets.text import words

T = TypeVar("T")

SHEET_NAME = "Tablée"
YES, _NO = Words("yes", "oui"), Words("no", "non")
_LANGUAGE = Words("language", "langue")
_ONLY_MY_CARDS = Words("only my cards", "seulement mes cartes")
_NOTE = Words(
    "Keep this sheet: with it, Tablée reads every text exactly as it is written.",
    "Gardez cette feuille : grâce à elle, Tablée lit chaque texte exactement comme il est écrit.",
)
_LANGUAGES = {"en": "en", "english": "en", "anglais": "en", "fr": "fr", "french": "fr"} | {
    "francais": "fr"
}


def written(language: str, only_my_cards: bool) -> list[list[str]]:
    answer = YES if only_my_cards else _NO
    return [
        [_LANGUAGE.in_language(language), language],
        [_ONLY_MY_CARDS.in_language(language), answer.in_language(language)],
        [_NOTE.in_language(language)],
    ]


def without_settings(workbook: Workbook) -> tuple[Workbook, Settings]:
    found = next((grid for grid in workbook.grids if _holds_settings(grid)), None)
    if found is None:
        return workbook, Settings()
    language = _value(found, _LANGUAGE, _LANGUAGES, Words("en or fr", "fr ou en"))
    only = _value(found, _ONLY_MY_CARDS, vocabulary.ACCENTS.meanings, vocabulary.ACCENTS.expected)
    grids = [_literal(grid) for grid in workbook.grids if grid is not found]
    return replace(workbook, grids=grids), Settings(language, bool(only))


def _holds_settings(grid: Grid) -> bool:
    return grid.name == SHEET_NAME and _LANGUAGE in map(_label, _texts(grid)[:1])


def _texts(grid: Grid) -> list[list[str]]:
    return [[cell.text for cell in row.cells.values()] for row in grid.rows]


def _label(texts: list[str]) -> Words | None:
    return next((it for it in (_LANGUAGE, _ONLY_MY_CARDS) if texts[0].lower() in it), None)


def _value(grid: Grid, label: Words, meanings: Mapping[str, T], expected: Words) -> T | None:
    text = next((it[1] for it in _texts(grid) if it[1:] and _label(it) is label), "")
    if (spelling := " ".join(words(text))) and spelling not in meanings:
        raise Unreadable(UNKNOWN_VALUE.at(None, column=label, text=text, expected=expected))
    return meanings.get(spelling)


def _literal(grid: Grid) -> Grid:
    rows = (
        replace(
            row,
            cells={
                at: replace(cell, holds=CellKind.LITERAL) if cell.holds is CellKind.TEXT else cell
                for at, cell in row.cells.items()
            },
        )
        for row in grid.rows
    )
    return replace(grid, rows=tuple(rows))
