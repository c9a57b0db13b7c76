"""CSV files that people open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet would run such a cell as a formula. An apostrophe before it keeps it text.
FORMULA_START = r"^([=+\-@\t\r])"
AS_TEXT = r"'\1"

# Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
_SEPARATORS = {"fr": ";", "en": ","}


def spreadsheet(rows: Iterable[Sequence[str | int]], language: str) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=_SEPARATORS[language]).writerows(map(_cells, rows))
    return text.getvalue().encode("utf-8-sig")


def _cells(row: Sequence[str | int]) -> list[str | int]:
    return [re.sub(FORMULA_START, AS_TEXT, cell) if isinstance(cell, str) else cell for cell in row]
