"""Reads .xlsx."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZipFile

from msgspec.structs import replace
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from services.packs.sheets.grid import (
    CellKind,
    Grid,
    Row,
    SheetCell,
    SizeGuard,
    Workbook,
    sheet_name,
    too_large,
)
from services.packs.sheets.limits import MAX_BLANK_CELLS, MAX_COLUMNS, MAX_ROWS
from services.packs.sheets.messages import files as say
from services.packs.sheets.workbooks.number_formats import shown_number, shown_time
from services.packs.sheets.workbooks.xlsx_pictures import PictureFinder
from services.packs.sheets.workbooks.xlsx_survey import Survey

# It warns of what it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

_LAST_ROW = 1_048_576  # LibreOffice often writes it, formatted and empty


def is_xlsx(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def read_xlsx(archive: ZipFile) -> Workbook:
    survey, allowance = Survey(), SizeGuard()
    checked = survey.checked_copy(archive)
    finder = PictureFinder(archive, ZipFile(checked))

    def grid_of(sheet: Any) -> Grid:
        surveyed = survey.sheets[sheet._worksheet_path]
        pictures = finder.on(sheet._worksheet_path, surveyed)
        in_cells = {(it.row, it.column) for it in pictures} & surveyed.rich_values.keys()
        grid = allowance.grid(sheet.title, _rows(sheet, surveyed.hidden_rows, in_cells))
        return replace(grid, pictures=pictures)

    with closing(load_workbook(checked, read_only=True, data_only=True, keep_links=False)) as book:
        sheets: list[Any] = book.worksheets
        return Workbook(
            [grid_of(it) for it in sheets if it.sheet_state == "visible"],
            [sheet_name(it.title) for it in sheets if it.sheet_state != "visible"],
            has_pictures=finder.has_unread,
            has_comments=survey.has_comments,
        )


def _rows(sheet: Any, hidden: set[int], pictured: set[tuple[int, int]]) -> Iterator[Row]:
    """A cell in which Excel has placed a picture holds an error, for programs that show none."""
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong, either way
    blanks = 0
    for number, stored in enumerate(sheet.iter_rows(), start=1):
        if number > _LAST_ROW:
            raise too_large(MAX_ROWS, say.ROWS)
        if not stored:
            continue
        cells = {
            column: _shown(cell)
            for column, cell in enumerate(stored)
            if cell.value is not None and (number, column) not in pictured
        }
        blanks += len(stored) - len(cells)
        if blanks > MAX_BLANK_CELLS:
            raise too_large(MAX_COLUMNS, say.COLUMNS, number)
        if cells:
            yield Row(number, cells, is_hidden=number in hidden)


def _shown(cell: Any) -> SheetCell:
    value, number_format = cell.value, cell.number_format or ""
    match value:
        case bool():
            return SheetCell(str(value).upper(), CellKind.BOOLEAN)
        case int() | float():
            return shown_number(value, number_format)
        case date():
            return SheetCell(value.isoformat()[:10], CellKind.DATE)
        case time():
            return shown_time(value.hour * 3600 + value.minute * 60 + value.second, number_format)
        case timedelta():
            return shown_time(round(value.total_seconds()), number_format)
        case _:
            kind = CellKind.COMPUTED if cell.data_type == "e" else CellKind.TEXT
            return SheetCell(unescape(str(value)), kind)
