"""Checks an .xlsx archive before openpyxl, which trusts it, sees any of it."""

from collections import defaultdict
from io import BytesIO
from string import ascii_uppercase
from zipfile import ZipFile

from services.packs.sheets.grid import too_large
from services.packs.sheets.limits import (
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

_BULKY_PARTS = ("xl/worksheets/", "xl/sharedStrings", "xl/calcChain")


class Survey:
    """Counts elements, and finds what openpyxl hides: hidden rows, and formulas with no result."""

    def __init__(self) -> None:
        self.hidden_rows: dict[str, set[int]] = defaultdict(set)  # by part
        self.has_pictures = self.has_comments = False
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
        self.has_pictures = any(name.startswith("xl/media/") for name in archive.namelist())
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
                self._start_row(attributes)
            case "sheet":
                self._sheets += 1
                if self._sheets > MAX_SHEETS:
                    raise too_large(MAX_SHEETS, say.SHEETS)
            case "comment":
                self.has_comments = True
            case "oneCellAnchor" | "twoCellAnchor":
                self.has_pictures = True

    def _start_row(self, attributes: dict[str, str]) -> None:
        self._row = int(float(attributes.get("r", self._row + 1)))
        if attributes.get("hidden") in ("1", "true"):
            self.hidden_rows[self._part].add(self._row)

    def _text(self, _: str) -> None:
        if self._inside in ("v", "t"):
            self._awaits_result = False

    def _end(self, tag: str) -> None:
        self._inside = ""
        if local_name(tag) == "c" and self._awaits_result and (place := self._cell.get("r")):
            row = int(place.lstrip(ascii_uppercase))
            self._uncalculated.append(UNCALCULATED.at(row, cell=tidy(place)))
