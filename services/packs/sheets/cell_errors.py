"""Cells that no longer hold what the teacher typed."""

import re

from domain.mayage.spelling import plain
from services.packs.sheets.grid import CellKind, SheetCell
from services.packs.sheets.messages import rows as say
from services.packs.sheets.numerals import is_shortened
from services.packs.sheets.remarks import Message

# A spreadsheet abbreviates the month and joins it with a hyphen; a teacher writes "14 juillet".
_MONTH = r"(janv?|fevr?|feb|mars?|avr|apr|ma[iy]|juin|jun|juil|jul|aout?|aug|sept?|oct|nov|dec)\.?"
# It also adds the year of typing, so "14/07/1789" is as the teacher meant it.
_YEAR = r"(20)?\d\d"
_DATE = re.compile(
    rf"(\d\d?-{_MONTH}(-{_YEAR})?|{_MONTH}-\d\d?|\d\d?/\d\d?/{_YEAR}|\d\d\.\d\d\.20\d\d"
    r"|20\d\d[-/]\d\d?[-/]\d\d?)([ t]0?0:00(:00)?)?"
)
_ERROR = re.compile(
    r"#(DIV/0!|N/A|NAME\?|NOM ?\?|(NULL?|NUM|NOMBRE|REF|VALUE|VALEUR|SPILL|CALC|ERROR) ?!|#{3,})"
    r"|Err ?:\d{3}"
)
_FORMULA = re.compile(r'=([A-Z.]+\(.*|\$?[A-Z]{1,2}\$?\d+.*|[\d(][\d.,() ]*[-+*/].+|".*")')
# A lost character; UTF-8 read as Windows-1252; an old Mac's "é" read as Windows-1252.
_GARBLED = re.compile("\ufffd|Ã[©¨ª§¢®´»‰]|â€|Â[«»°]|[a-z]Ž")


def error_in(cell: SheetCell) -> Message | None:
    if cell.holds in (CellKind.LITERAL, CellKind.PICTURE):
        return None
    if cell.holds is CellKind.DATE or _DATE.fullmatch(plain(cell.text[:40], accents_count=False)):
        return say.TURNED_INTO_DATE
    if cell.holds is CellKind.UNKNOWN_FORMAT:
        return say.UNKNOWN_FORMAT
    if _ERROR.fullmatch(cell.text):
        return say.ERROR_CELL
    if _FORMULA.fullmatch(cell.text):
        return say.FORMULA
    if is_shortened(cell.text):
        return say.LOST_DIGITS
    return say.GARBLED_TEXT if _GARBLED.search(cell.text) else None
