"""Reads .xlsx."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from services.packs.sheets.grid import (
    CellKind,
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
from services.packs.sheets.workbooks.xlsx_survey import Survey

# It warns of what it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

_LAST_ROW = 1_048_576  # LibreOffice often writes it, formatted and empty


def is_xlsx(archive: ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def read_xlsx(archive: ZipFile) -> Workbook:
    survey, allowance = Survey(), SizeGuard()
    checked = survey.checked_copy(archive)
    with closing(load_workbook(checked, read_only=True, data_only=True, keep_links=False)) as book:
        sheets: list[Any] = book.worksheets
        return Workbook(
            [
                allowance.grid(it.title, _rows(it, survey.hidden_rows[it._worksheet_path]))
                for it in sheets
                if it.sheet_state == "visible"
            ],
            [sheet_name(it.title) for it in sheets if it.sheet_state != "visible"],
            has_pictures=survey.has_pictures,
            has_comments=survey.has_comments,
        )


def _rows(sheet: Any, hidden: Collection[int]) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong, either way
    blanks = 0
    for number, stored in enumerate(sheet.iter_rows(), start=1):
        if number > _LAST_ROW:
            raise too_large(MAX_ROWS, say.ROWS)
        if not stored:
            continue
        cells = {
            column: _shown(cell.value, cell.number_format or "")
            for column, cell in enumerate(stored)
            if cell.value is not None
        }
        blanks += len(stored) - len(cells)
        if blanks > MAX_BLANK_CELLS:
            raise too_large(MAX_COLUMNS, say.COLUMNS, number)
        if cells:
            yield Row(number, cells, is_hidden=number in hidden)


def _shown(value: object, number_format: str) -> SheetCell:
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
            return SheetCell(unescape(str(value)))
