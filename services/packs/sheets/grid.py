"""Rows of cells: what a text file and a workbook are both read into."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from services.packs.sheets.limits import MAX_CELLS, MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from services.packs.sheets.sheet import ProblemCode, Unreadable
from services.packs.sheets.text import tidy

# Too long for any column, and short enough to tidy: sorting piled accents takes quadratic time.
_LONGEST_CELL = 2000


class CellKind(Enum):
    TEXT = auto()
    DATE = auto()
    BOOLEAN = auto()
    UNCLOSED_QUOTE = auto()


class SheetCell(Struct, frozen=True):
    text: str
    holds: CellKind = CellKind.TEXT

    @property
    def tidied(self) -> "SheetCell":
        text = self.text.strip(" \0")
        kept = tidy(text[:_LONGEST_CELL])
        return SheetCell(
            kept if len(text) <= _LONGEST_CELL else kept.ljust(_LONGEST_CELL, "…"), self.holds
        )


class Row(Struct, frozen=True):
    number: int
    cells: dict[int, SheetCell]  # by column, from 0, without the empty ones
    width: int = 0  # in a text file, how many cells were written, empty or not


class Grid(Struct, frozen=True):
    rows: tuple[Row, ...]  # without the empty ones
    name: str = ""
    separator: str | None = None  # None in a workbook


class SizeGuard:
    """Counts what a file holds while it is read, so as to stop as soon as that is too much."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def tidied(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        return tuple(kept for row in rows if (kept := self._tidied(row)).cells)

    def _tidied(self, row: Row) -> Row:
        self._cells += len(row.cells)
        self._characters += sum(len(cell.text) for cell in row.cells.values())
        if row.number > MAX_ROWS:
            raise too_large(f"{MAX_ROWS:,} rows", row.number)
        if max(row.cells, default=0) >= MAX_COLUMNS:
            raise too_large(f"{MAX_COLUMNS} columns", row.number)
        if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
            raise too_large(f"{MAX_CELLS:,} cells or {MAX_CHARACTERS:,} characters", row.number)
        cells = {at: kept for at, cell in row.cells.items() if (kept := cell.tidied).text}
        return Row(row.number, cells, row.width)


def too_large(limit: str, row: int | None = None) -> Unreadable:
    return Unreadable.because(
        ProblemCode.TOO_LARGE,
        f"The file goes past the limit of {limit}. Copy only the cards into a new spreadsheet, "
        "or share them between two packs.",
        row,
    )
