"""Checks a workbook's zip archive before openpyxl, which trusts it, sees any of it."""

from io import BytesIO
from string import ascii_uppercase
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from services.packs.sheets.grid import too_large
from services.packs.sheets.limits import (
    MAX_ELEMENTS,
    MAX_PARTS,
    MAX_SHEETS,
    MAX_STYLE_ELEMENTS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
)
from services.packs.sheets.sheet import Problem, ProblemCode, Unreadable, quoted
from services.packs.sheets.text import tidy

_BULKY_PARTS = ("xl/worksheets/", "xl/sharedStrings", "xl/calcChain")


def check_archive(data: bytes) -> BytesIO:
    """A copy of the archive that holds only its XML, at sizes that are known to be true."""
    copy = BytesIO()
    survey = _Survey()
    room = MAX_UNPACKED_BYTES
    with ZipFile(BytesIO(data)) as archive, ZipFile(copy, "w") as unpacked:
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable.because(
                ProblemCode.UNSUPPORTED_FORMAT,
                "This is an archive or a document, not an Excel workbook. "
                "Save the cards from a spreadsheet as .xlsx or .csv.",
            )
        names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        if len(names) > MAX_PARTS:
            raise too_large(f"{MAX_PARTS} parts in a workbook")
        for name in dict.fromkeys(names):
            part = _part(archive, name, room)
            room -= len(part)
            survey.read(name, part)
            unpacked.writestr(name, part)
    if survey.uncalculated:
        raise Unreadable(*survey.uncalculated)
    return copy


def _part(archive: ZipFile, name: str, room: int) -> bytes:
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile("Other methods cannot be stopped at a given size.")
    with archive.open(name) as stream:
        part = stream.read(room + 1)
    if len(part) > room:
        raise too_large(f"{MAX_UNPACKED_BYTES // MEGABYTE} MB once unpacked")
    return part


class _Survey:
    """Counts elements, and finds formulas with no result, which openpyxl shows as empty cells."""

    def __init__(self) -> None:
        self.uncalculated: list[Problem] = []
        self._elements = self._sheets = self._ceiling = 0
        self._cell: dict[str, str] = {}
        self._inside = ""
        self._awaits_result = False

    def read(self, name: str, part: bytes) -> None:
        most = MAX_ELEMENTS if name.startswith(_BULKY_PARTS) else MAX_STYLE_ELEMENTS
        self._ceiling = min(MAX_ELEMENTS, self._elements + most)
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.EndElementHandler = self._end
        parser.Parse(part, True)

    def _refuse_doctype(self, *_: object) -> None:
        raise BadZipFile("No spreadsheet writes a DOCTYPE, and its entities could be huge.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._inside = tag.rpartition(":")[2]
        self._elements += 1
        if self._elements > self._ceiling:
            raise too_large("cells and formats in a workbook")
        if self._inside == "c":
            self._cell, self._awaits_result = attributes, False
        elif self._inside == "f":
            self._awaits_result = self._cell.get("t") != "str"  # whose result may be empty
        elif self._inside == "sheet":
            self._sheets += 1
            if self._sheets > MAX_SHEETS:
                raise too_large(f"{MAX_SHEETS} sheets")

    def _text(self, _: str) -> None:
        if self._inside in ("v", "t"):
            self._awaits_result = False

    def _end(self, tag: str) -> None:
        self._inside = ""
        if tag.rpartition(":")[2] != "c":
            return
        if self._awaits_result and (place := self._cell.get("r")):
            self.uncalculated.append(
                Problem(
                    int(place.lstrip(ascii_uppercase)),
                    ProblemCode.FORMULA,
                    f"Cell {quoted(tidy(place))} holds a formula that was never calculated. "
                    "Type its result instead, or open the file in a spreadsheet and save it.",
                )
            )
