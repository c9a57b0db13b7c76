"""From a file's bytes to pupils' names. A large file is read by running this module."""

from enum import StrEnum
from typing import Any, ClassVar

from msgspec import Struct

from services.classes.lists.rows import ClassList, read_rows
from services.classes.lists.titles import Cells, find_header
from services.packs.sheets.delimited import read_delimited
from services.packs.sheets.formats import is_workbook, workbook_in
from services.packs.sheets.grid import Grid
from services.packs.sheets.sheet import Unreadable
from services.packs.workers import SMALL_TEXT_BYTES, serve

MAX_ROWS = 500


class Problem(StrEnum):
    """Where a sheet of cards can have the same problem, it has the same code."""

    TOO_LARGE = "TOO_LARGE"
    UNREADABLE = "UNREADABLE"
    BAD_ENCODING = "BAD_ENCODING"
    FORMULA = "FORMULA"


class Reading(Struct, frozen=True):
    found: ClassList | Problem
    other_sheets: list[str] = []  # that have something on them


def read_list(data: bytes, last_name_first: bool | None = None) -> Reading:
    try:
        grids = [_with_usual_separator(grid) for grid in workbook_in(data).grids if grid.rows]
    except Unreadable as refusal:
        return Reading(Problem.__members__.get(refusal.problems[0].code, Problem.UNREADABLE))
    if not grids:
        return Reading(ClassList([]))
    # A workbook may open on a sheet of notes.
    grid = next((grid for grid in grids if find_header(_rows(grid))), grids[0])
    if len(grid.rows) > MAX_ROWS:
        return Reading(Problem.TOO_LARGE)
    rows = _rows(grid)
    if any("\ufffd" in text for row in rows for text in row.values()):
        return Reading(Problem.BAD_ENCODING)
    others = [other.name for other in grids if other is not grid]
    return Reading(read_rows(rows, last_name_first), others)


class ReadList(Struct, frozen=True):
    """A job for a `Worker`."""

    result: ClassVar[Any] = Reading
    last_name_first: bool | None

    def run(self, data: bytes) -> Reading:
        return read_list(data, self.last_name_first)

    def is_small(self, data: bytes) -> bool:
        return len(data) <= SMALL_TEXT_BYTES and not is_workbook(data)

    def out_of_time(self) -> Reading:
        return Reading(Problem.TOO_LARGE)


def _rows(grid: Grid) -> list[Cells]:
    return [{at: cell.text for at, cell in row.cells.items()} for row in grid.rows[:MAX_ROWS]]


def _with_usual_separator(grid: Grid) -> Grid:
    """One stray tab, or a semicolon in a title, does not separate the columns of every row."""
    lines = [" ".join(row.values()) for row in _rows(grid)]
    if grid.separator and 2 * sum(row.width > 1 for row in grid.rows) <= len(grid.rows) <= MAX_ROWS:
        for mark in ";,":
            if 2 * sum(mark in line for line in lines) > len(lines):
                return read_delimited("\n".join([f"sep={mark}", *lines]))
    return grid


if __name__ == "__main__":
    serve(ReadList)
