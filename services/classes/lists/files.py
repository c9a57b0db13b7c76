"""From a file's bytes to pupils' names. A large file is read by running this module."""

import asyncio
import sys
from enum import StrEnum

from msgspec import Struct, msgpack

from services.classes.lists.rows import ClassList, read_rows
from services.classes.lists.titles import Cells, find_header
from services.packs.sheets.formats import is_workbook, workbook_in
from services.packs.sheets.grid import Grid
from services.packs.sheets.sheet import Unreadable
from services.packs.workers import MAX_SECONDS, SMALL_TEXT_BYTES
from services.runtime.child_process import output_of

MAX_ROWS = 500


class Problem(StrEnum):
    TOO_LARGE = "TOO_LARGE"
    UNREADABLE = "UNREADABLE"
    BAD_ENCODING = "BAD_ENCODING"


class Reading(Struct, frozen=True):
    found: ClassList | Problem
    other_sheets: list[str] = []  # that have something on them


def read_list(data: bytes, last_name_first: bool | None = None) -> Reading:
    try:
        grids = [grid for grid in workbook_in(data).grids if grid.rows]
    except Unreadable as refusal:
        is_large = refusal.problems[0].code == "TOO_LARGE"
        return Reading(Problem.TOO_LARGE if is_large else Problem.UNREADABLE)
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


async def read_apart(data: bytes, last_name_first: bool | None) -> Reading:
    """Without holding the games up."""
    if len(data) <= SMALL_TEXT_BYTES and not is_workbook(data):
        return await asyncio.to_thread(read_list, data, last_name_first)
    try:
        output = await output_of(__name__, msgpack.encode((data, last_name_first)), MAX_SECONDS)
    except TimeoutError:
        return Reading(Problem.TOO_LARGE)
    return msgpack.decode(output, type=Reading)


def _rows(grid: Grid) -> list[Cells]:
    return [{at: cell.text for at, cell in row.cells.items()} for row in grid.rows[:MAX_ROWS]]


if __name__ == "__main__":
    sys.stdout.buffer.write(msgpack.encode(read_list(*msgpack.decode(sys.stdin.buffer.read()))))
