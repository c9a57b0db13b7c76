"""Reads .xls, the format of Excel 97 to 2003."""

from collections.abc import Iterator
from io import StringIO

import xlrd
from xlrd.biffh import XLRDError
from xlrd.sheet import Cell, Sheet

from services.packs.sheets.grid import (
    CellKind,
    Row,
    SheetCell,
    SizeGuard,
    Workbook,
    sheet_name,
    too_large,
    unsupported,
)
from services.packs.sheets.limits import MAX_SHEETS
from services.packs.sheets.messages import files as say
from services.packs.sheets.workbooks.number_formats import is_time, shown_number, shown_time

_SECONDS_IN_A_DAY = 86_400
# xlrd skips pictures. A workbook that has any lists them at the start of its group of drawings.
_DRAWING_GROUP = b"\x0f\x00\x00\xf0"
_PICTURE_LIST = b"\x00\x01\xf0"


def read_xls(data: bytes) -> Workbook:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            logfile=StringIO(),
        )
    except XLRDError as error:
        raise unsupported(say.LOCKED) from error
    if book.nsheets > MAX_SHEETS:
        raise too_large(MAX_SHEETS, say.SHEETS)
    allowance, grids, hidden, has_comments = SizeGuard(), [], [], False
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        if sheet.visibility:
            hidden.append(sheet_name(sheet.name))
        else:
            grids.append(allowance.grid(sheet.name, _rows(sheet, book)))
            has_comments |= bool(sheet.cell_note_map)
        book.unload_sheet(index)
    has_pictures = _PICTURE_LIST in data.partition(_DRAWING_GROUP)[2][:512]
    return Workbook(grids, hidden, has_pictures=has_pictures, has_comments=has_comments)


def _rows(sheet: Sheet, book: xlrd.Book) -> Iterator[Row]:
    for index in range(sheet.nrows):
        cells = {
            column: _shown(sheet.cell(index, column), book)
            for column, kind in enumerate(sheet.row_types(index))
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
        }
        if cells:
            layout = sheet.rowinfo_map.get(index)
            yield Row(index + 1, cells, is_hidden=bool(layout and layout.hidden))


def _shown(cell: Cell, book: xlrd.Book) -> SheetCell:
    if cell.ctype == xlrd.XL_CELL_TEXT:
        return SheetCell(str(cell.value))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return SheetCell(str(bool(cell.value)).upper(), CellKind.BOOLEAN)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return SheetCell(xlrd.error_text_from_code[int(cell.value)], CellKind.COMPUTED)
    assert cell.xf_index is not None
    value = float(cell.value)
    number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return shown_number(value, number_format)
    if is_time(number_format):
        return shown_time(round(value * _SECONDS_IN_A_DAY), number_format)
    return SheetCell(xlrd.xldate_as_datetime(value, book.datemode).isoformat()[:10], CellKind.DATE)
