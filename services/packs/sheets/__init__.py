"""Reads a teacher's spreadsheet into cards. Nothing here does I/O."""

from services.packs.sheets.columns import Layout
from services.packs.sheets.examples import template
from services.packs.sheets.limits import MAX_CARDS, MAX_FILE_BYTES, MAX_PROBLEMS, MAX_UPLOAD_BYTES
from services.packs.sheets.reading import read_sheet
from services.packs.sheets.remarks import Remark
from services.packs.sheets.sheet import Sheet, SheetCard

__all__ = [
    "MAX_CARDS",
    "MAX_FILE_BYTES",
    "MAX_PROBLEMS",
    "MAX_UPLOAD_BYTES",
    "Layout",
    "Remark",
    "Sheet",
    "SheetCard",
    "read_sheet",
    "template",
]
