"""Reads CSV, with commas, semicolons or tabs.

The `csv` module either drops the quotes of `"Chat" rime avec…` or stops there, and lets an
unclosed quote swallow the rows below. Here the first is kept, and the second spoils one row.
"""

import re
from collections.abc import Iterator
from itertools import islice

from services.packs.sheets.columns import header_score
from services.packs.sheets.grid import CellKind, Grid, Row, SheetCell, SizeGuard, too_large
from services.packs.sheets.limits import MAX_COLUMNS, MAX_HEADER_ROW
from services.packs.sheets.messages import files as say
from services.packs.sheets.sheet import Unreadable

_SEPARATORS = ",;\t"
_WITHOUT_A_HEADER = "\t;,"  # rows pasted from a spreadsheet have tabs, and commas in their text
_LINE_END = re.compile(r"\r\r\n(?!\n)|\r\n?")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # left by pasting from a chat
_WIDEST_SPREADSHEET = 16_384


def read_delimited(text: str) -> Grid:
    text = _CODE_FENCE.sub("", _LINE_END.sub("\n", text))
    separators = _SEPARATORS
    if declared := _SEP_LINE.match(text):
        # A spreadsheet hides this line, so it has no row number.
        text, separators = text[declared.end() :], declared[1] + separators
    text = text.rstrip("\n\0\x1a")
    scores = {candidate: _best_header(text, candidate) for candidate in separators}
    separator = max(scores, key=scores.__getitem__)
    if not scores[separator] and not declared:
        separator = next((mark for mark in _WITHOUT_A_HEADER if mark in text), separator)
    return Grid(SizeGuard().tidied(_rows(text, separator)), separator=separator)


def _best_header(text: str, separator: str) -> int:
    """The right separator is the one that reveals the names of the columns."""
    try:
        top = SizeGuard().tidied(islice(_rows(text, separator), MAX_HEADER_ROW))
    except Unreadable:
        return 1  # too large: if no other separator does better, reading will say so
    return max((header_score(row) for row in top if row.width > 1), default=0)


def _rows(text: str, separator: str) -> Iterator[Row]:
    between = re.escape(separator)
    pattern = re.compile(
        rf'(?: *+"(?P<quoted>(?:[^"]++|"")*+)" *+|(?P<bare>[^{between}\n]*+))'
        rf"(?P<end>{between}|\n|\Z)"
    )
    number, column = 1, 0
    cells: dict[int, SheetCell] = {}
    for found in pattern.finditer(text):
        if (cell := _cell(found["quoted"], found["bare"])) is not None:
            cells[column] = cell
        column += 1
        if column > _WIDEST_SPREADSHEET:
            raise too_large(MAX_COLUMNS, say.COLUMNS, number)
        if found["end"] != separator:
            yield Row(number, cells, width=column)
            number, column, cells = number + 1, 0, {}
        if not found["end"]:
            return


def _cell(quoted: str | None, bare: str) -> SheetCell | None:
    if quoted is not None:
        return SheetCell(quoted.replace('""', '"')) if quoted else None
    if bare.lstrip().startswith('"') and bare.count('"') % 2:
        return SheetCell(bare, CellKind.UNCLOSED_QUOTE)
    return SheetCell(bare) if bare else None
