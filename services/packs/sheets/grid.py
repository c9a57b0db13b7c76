"""Rows of cells: what a text file and a workbook are both read into."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from domain.mayage.pack import Picture
from services.packs.pictures.formats import Crop
from services.packs.sheets.limits import MAX_CELLS, MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from services.packs.sheets.messages import files as say
from services.packs.sheets.remarks import Words
from services.packs.sheets.sheet import Unreadable
from services.packs.sheets.text import tidy

# Too long for any column, and short enough to tidy: sorting piled accents takes quadratic time.
_LONGEST_CELL = 2000
_LONGEST_NAME = 100
_FRENCH_BOOLEANS = {"TRUE": "VRAI", "FALSE": "FAUX"}
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")


class CellKind(Enum):
    TEXT = auto()
    LITERAL = auto()  # text that no spreadsheet has changed: see settings.py
    COMPUTED = auto()  # a formula's text, which may be an error
    PICTURE = auto()  # and nothing else, so its text is the picture's description
    NUMBER = auto()  # with a decimal point, and no mark between thousands
    DATE = auto()
    BOOLEAN = auto()
    UNKNOWN_FORMAT = auto()  # a number, which the sheet may show in another way
    UNCLOSED_QUOTE = auto()


class SheetCell(Struct, frozen=True):
    text: str
    holds: CellKind = CellKind.TEXT
    picture: Picture | None = None

    @property
    def tidied(self) -> "SheetCell":
        text = self.text.strip(" \0")
        kept = tidy(text[:_LONGEST_CELL])
        return SheetCell(
            kept if len(text) <= _LONGEST_CELL else kept.ljust(_LONGEST_CELL, "…"), self.holds
        )

    @property
    def in_french(self) -> "SheetCell":
        """A workbook stores neither its word for a boolean nor its decimal mark."""
        if self.holds is CellKind.BOOLEAN:
            return replace(self, text=_FRENCH_BOOLEANS[self.text])
        if self.holds is CellKind.NUMBER:
            return replace(self, text=_DECIMAL_POINT.sub(",", self.text))
        return self


class Row(Struct, frozen=True):
    number: int
    cells: dict[int, SheetCell]  # by column, from 0, without the empty ones
    width: int = 0  # in a text file, how many cells were written, empty or not
    is_hidden: bool = False

    def shown_in(self, language: str) -> "Row":
        if language != "fr":
            return self
        return replace(self, cells={at: cell.in_french for at, cell in self.cells.items()})


class PlacedPicture(Struct, frozen=True):
    row: int
    column: int
    content: bytes
    alt_text: str
    crop: Crop | None = None


class Grid(Struct, frozen=True):
    rows: tuple[Row, ...]  # without the empty and the hidden ones
    name: str = ""
    separator: str | None = None  # None in a workbook
    hidden_rows: tuple[int, ...] = ()  # that have content
    pictures: tuple[PlacedPicture, ...] = ()


class Workbook(Struct, frozen=True):
    grids: list[Grid]  # one for a text file, and one for each visible sheet of a workbook
    hidden_sheets: list[str] = []
    has_pictures: bool = False  # that are not placed, or other drawings
    has_comments: bool = False


class SizeGuard:
    """Counts what a file holds while it is read, so as to stop as soon as that is too much."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def tidied(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        return tuple(kept for row in rows if (kept := self._tidied(row)).cells)

    def grid(self, name: str, rows: Iterable[Row]) -> Grid:
        kept = self.tidied(rows)
        return Grid(
            tuple(row for row in kept if not row.is_hidden),
            sheet_name(name),
            hidden_rows=tuple(row.number for row in kept if row.is_hidden),
        )

    def _tidied(self, row: Row) -> Row:
        self._cells += len(row.cells)
        self._characters += sum(len(cell.text) for cell in row.cells.values())
        if row.number > MAX_ROWS:
            raise too_large(MAX_ROWS, say.ROWS, row.number)
        if max(row.cells, default=0) >= MAX_COLUMNS:
            raise too_large(MAX_COLUMNS, say.COLUMNS, row.number)
        if self._cells > MAX_CELLS:
            raise too_large(MAX_CELLS, say.CELLS, row.number)
        if self._characters > MAX_CHARACTERS:
            raise too_large(MAX_CHARACTERS, say.CHARACTERS, row.number)
        cells = {at: kept for at, cell in row.cells.items() if (kept := cell.tidied).text}
        return replace(row, cells=cells)


def sheet_name(name: str) -> str:
    return tidy(name[:_LONGEST_NAME])


def too_large(most: int, unit: Words, row: int | None = None) -> Unreadable:
    return Unreadable(say.TOO_LARGE.at(row, limit=unit.filled(most=most)))


def unsupported(what: Words) -> Unreadable:
    return Unreadable(say.UNSUPPORTED_FORMAT.at(None, what=what))
