"""Reads .xlsx, giving each cell the text that the teacher sees in it."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from services.packs.sheets.archive import check_archive
from services.packs.sheets.grid import CellKind, Grid, Row, SheetCell, SizeGuard, too_large
from services.packs.sheets.limits import MAX_BLANK_CELLS, MAX_COLUMNS, MAX_ROWS
from services.packs.sheets.numerals import written
from services.packs.sheets.sheet import ProblemCode, Unreadable
from services.packs.sheets.text import tidy

# It warns of what it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.")

_LAST_ROW = 1_048_576  # LibreOffice often writes it, formatted and empty
_LITERALS = re.compile(r'"[^"]*"|\\.')


def read_workbook(data: bytes) -> list[Grid]:
    allowance = SizeGuard()
    try:
        with closing(
            load_workbook(check_archive(data), read_only=True, data_only=True, keep_links=False)
        ) as workbook:
            return [
                Grid(allowance.tidied(_rows(sheet)), name=tidy(sheet.title[:100]))
                for sheet in workbook.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Unreadable:
        raise
    except Exception as error:  # zipfile, expat and openpyxl raise every kind on a damaged file
        raise Unreadable.because(
            ProblemCode.DAMAGED_FILE,
            "The workbook is damaged or incomplete. Save it again, as .xlsx or .csv.",
        ) from error


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet claims is often wrong, either way
    blanks = 0
    for number, stored in enumerate(sheet.iter_rows(), start=1):
        if number > _LAST_ROW:
            raise too_large(f"{MAX_ROWS:,} rows")
        if not stored:
            continue
        cells = {
            column: _shown(cell.value, cell.number_format or "")
            for column, cell in enumerate(stored)
            if cell.value is not None
        }
        blanks += len(stored) - len(cells)
        if blanks > MAX_BLANK_CELLS:
            raise too_large(f"{MAX_COLUMNS} columns", number)
        if cells:
            yield Row(number, cells)


def _shown(value: object, number_format: str) -> SheetCell:
    style = _LITERALS.sub("", number_format[:255]).lower()
    match value:
        case bool():
            return SheetCell(str(value).upper(), CellKind.BOOLEAN)
        case int() | float():
            return SheetCell(_number(value, style))
        case date():
            return SheetCell(value.isoformat()[:10], CellKind.DATE)
        case time():
            return SheetCell(_clock(value.hour * 3600 + value.minute * 60 + value.second, style))
        case timedelta():
            return SheetCell(_clock(round(value.total_seconds()), style))
        case _:
            return SheetCell(unescape(str(value)))


def _number(value: float, style: str) -> str:
    number = Decimal(f"{value:.15g}")  # a spreadsheet's precision, which hides 0.1 + 0.2's error
    if "%" in style:
        return f"{written(number * 100)}%"
    if fraction := re.search(r"\?/([1-9]\d*|\?+)", style):
        below = fraction[1]
        if below.isdigit():
            return f"{round(number * int(below))}/{below}"
        return str(Fraction(number).limit_denominator(10 ** len(below) - 1))
    return written(number)


def _clock(duration: int, style: str) -> str:
    hours, minutes, seconds = duration // 3600, duration // 60 % 60, duration % 60
    half_day = ""
    if "am/pm" in style:
        hours, half_day = hours % 12 or 12, " AM" if hours < 12 else " PM"
    shown = f"{hours:0{2 if 'hh' in style else 1}}:{minutes:02}"
    return (f"{shown}:{seconds:02}" if seconds else shown) + half_day
