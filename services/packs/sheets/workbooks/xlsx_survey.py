"""Checks an .xlsx archive before openpyxl, which trusts it, sees any of it."""

from collections import defaultdict
from io import BytesIO
from string import ascii_uppercase
from zipfile import ZipFile

from openpyxl.utils import coordinate_to_tuple

from services.packs.sheets.grid import too_large
from services.packs.sheets.limits import (
    MAX_COLUMNS,
    MAX_ELEMENTS,
    MAX_PARTS,
    MAX_SHEETS,
    MAX_STYLE_ELEMENTS,
    MAX_UNPACKED_BYTES,
)
from services.packs.sheets.messages import files as say
from services.packs.sheets.messages.rows import UNCALCULATED
from services.packs.sheets.remarks import Remark
from services.packs.sheets.sheet import Unreadable
from services.packs.sheets.text import tidy
from services.packs.sheets.workbooks.archive import local_name, unpack, xml_parser

_BULKY_PARTS = ("xl/worksheets/", "xl/sharedStrings", "xl/calcChain", "xl/drawings/")
# Drawings measure in English Metric Units.
_PER_POINT, _PER_CHARACTER = 12_700, 66_675


class SheetSurvey:
    def __init__(self) -> None:
        self.hidden_rows: set[int] = set()
        self.rich_values: dict[tuple[int, int], int] = {}  # by row, from 1, and column, from 0
        self.heights: dict[int, int] = {}  # by row, from 0 as in a drawing
        self.widths: dict[int, int] = {}
        self.usual_height, self.usual_width = 15 * _PER_POINT, 9 * _PER_CHARACTER

    def note(self, tag: str, attributes: dict[str, str], row: int) -> None:
        match tag, attributes:
            case "c", {"vm": index, "r": place}:
                self.rich_values[row, coordinate_to_tuple(place)[1] - 1] = int(index)
            case "row", _:
                if attributes.get("hidden") in ("1", "true"):
                    self.hidden_rows.add(row)
                if height := attributes.get("ht"):
                    self.heights[row - 1] = int(float(height) * _PER_POINT)
            case "col", {"min": first, "max": last, "width": width}:
                columns = range(max(int(first) - 1, 0), min(int(last), MAX_COLUMNS))
                self.widths |= dict.fromkeys(columns, int(float(width) * _PER_CHARACTER))
            case "sheetFormatPr", _:
                if height := attributes.get("defaultRowHeight"):
                    self.usual_height = int(float(height) * _PER_POINT)
                if usual := attributes.get("defaultColWidth"):
                    self.usual_width = int(float(usual) * _PER_CHARACTER)


class Survey:
    """Counts elements, and finds what openpyxl hides, such as formulas with no result."""

    def __init__(self) -> None:
        self.sheets: dict[str, SheetSurvey] = defaultdict(SheetSurvey)  # by part
        self.has_comments = False
        self._uncalculated: list[Remark] = []
        self._elements = self._sheets = self._ceiling = self._row = 0
        self._cell: dict[str, str] = {}
        self._part = self._inside = ""
        self._awaits_result = False

    def checked_copy(self, archive: ZipFile) -> BytesIO:
        """Holds only the archive's XML, at sizes that are known to be true."""
        names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        if len(names) > MAX_PARTS:
            raise too_large(MAX_PARTS, say.PARTS)
        copy, room = BytesIO(), MAX_UNPACKED_BYTES
        with ZipFile(copy, "w") as unpacked:
            for name in dict.fromkeys(names):
                part = unpack(archive, name, room)
                room -= len(part)
                self._read(name, part)
                unpacked.writestr(name, part)
        if self._uncalculated:
            raise Unreadable(*self._uncalculated)
        return copy

    def _read(self, name: str, part: bytes) -> None:
        most = MAX_ELEMENTS if name.startswith(_BULKY_PARTS) else MAX_STYLE_ELEMENTS
        self._ceiling = min(MAX_ELEMENTS, self._elements + most)
        self._part, self._row = name, 0
        parser = xml_parser()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.EndElementHandler = self._end
        parser.Parse(part, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._inside = local_name(tag)
        self._elements += 1
        if self._elements > self._ceiling:
            raise too_large(MAX_ELEMENTS, say.ELEMENTS)
        match self._inside:
            case "c":
                self._cell, self._awaits_result = attributes, False
            case "f":
                self._awaits_result = self._cell.get("t") != "str"  # whose result may be empty
            case "row":
                self._row = int(float(attributes.get("r", self._row + 1)))
            case "sheet":
                self._sheets += 1
                if self._sheets > MAX_SHEETS:
                    raise too_large(MAX_SHEETS, say.SHEETS)
            case "comment":
                self.has_comments = True
        self.sheets[self._part].note(self._inside, attributes, self._row)

    def _text(self, _: str) -> None:
        if self._inside in ("v", "t"):
            self._awaits_result = False

    def _end(self, tag: str) -> None:
        self._inside = ""
        if local_name(tag) == "c" and self._awaits_result and (place := self._cell.get("r")):
            row = int(place.lstrip(ascii_uppercase))
            self._uncalculated.append(UNCALCULATED.at(row, cell=tidy(place)))
