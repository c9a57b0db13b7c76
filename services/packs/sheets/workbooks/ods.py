"""Reads .ods, LibreOffice's format.

Each cell stores the text that it shows, beside its value. Libraries give only the value, which
turns `90 cm` into 90 and `50 %` into 0.5, and they do not tell which rows are hidden.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element, TreeBuilder
from zipfile import ZipFile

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
from services.packs.sheets.limits import MAX_COLUMNS, MAX_ELEMENTS, MAX_SHEETS
from services.packs.sheets.messages import files as say
from services.packs.sheets.messages.rows import UNCALCULATED
from services.packs.sheets.sheet import Unreadable
from services.packs.sheets.workbooks.archive import local_name, unpack, xml_parser
from services.packs.sheets.workbooks.number_formats import shown_number, shown_time

_MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_DRAWINGS = ("frame", "custom-shape")
_BARE_NUMBER = re.compile(r"-?[0-9][0-9.,\s]*")
_ENDLESS_DECIMALS = re.compile("[.,][0-9]{10}")
_ZERO_SECONDS = re.compile(r"(?<=\d:\d\d):00\b")
_DURATION = re.compile(r"PT(\d+)H(\d+)M(\d+)")


def is_ods(archive: ZipFile) -> bool:
    names = archive.namelist()
    return {"mimetype", "content.xml"} <= {*names} and _MEDIA_TYPE in unpack(archive, "mimetype")


def read_ods(archive: ZipFile) -> Workbook:
    content = unpack(archive, "content.xml")
    if b"<" not in content[:4]:
        raise unsupported(say.LOCKED)
    root = _tree(content)
    tables = root.findall("body/spreadsheet/table")
    if len(tables) > MAX_SHEETS:
        raise too_large(MAX_SHEETS, say.SHEETS)
    hiding = {
        style.get("name")
        for style in root.iterfind("automatic-styles/style")
        if style.find("table-properties[@display='false']") is not None
    }
    allowance, grids, hidden = SizeGuard(), [], []
    for table in tables:
        if table.get("style-name", "") in hiding:
            hidden.append(sheet_name(table.get("name", "")))
        else:
            grids.append(allowance.grid(table.get("name", ""), _rows(table)))
    tags = {element.tag for element in root.iter()}
    has_pictures = not tags.isdisjoint(_DRAWINGS)
    return Workbook(grids, hidden, has_pictures=has_pictures, has_comments="annotation" in tags)


def _tree(content: bytes) -> Element:
    """Without namespaces, which the few names that we read do not need."""
    builder, elements = TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += 1
        if elements > MAX_ELEMENTS:
            raise too_large(MAX_ELEMENTS, say.ELEMENTS)
        # LibreOffice's own attributes repeat the standard's names, with other values.
        kept = (name for name in attributes if not name.startswith("calcext:"))
        builder.start(local_name(tag), {local_name(name): attributes[name] for name in kept})

    parser = xml_parser()
    parser.StartElementHandler = start
    parser.CharacterDataHandler = builder.data
    parser.EndElementHandler = lambda tag: builder.end(local_name(tag))
    parser.Parse(content, True)
    return builder.close()


def _rows(table: Element) -> Iterator[Row]:
    first = 1
    for row in table.iter("table-row"):
        after = first + int(row.get("number-rows-repeated", 1))
        if cells := _cells(row, first):
            is_hidden = row.get("visibility", "visible") != "visible"
            yield from (Row(number, cells, is_hidden=is_hidden) for number in range(first, after))
        first = after


def _cells(row: Element, number: int) -> dict[int, SheetCell]:
    cells: dict[int, SheetCell] = {}
    first = 0
    for element in row:
        after = first + int(element.get("number-columns-repeated", 1))
        if element.tag == "table-cell" and (cell := _shown(element, number)).text:
            if after > MAX_COLUMNS:
                raise too_large(MAX_COLUMNS, say.COLUMNS, number)
            cells |= dict.fromkeys(range(first, after), cell)
        first = after
    return cells


def _shown(cell: Element, row: int) -> SheetCell:
    paragraphs = cell.findall("p")
    text = " ".join("".join(_pieces(paragraph)) for paragraph in paragraphs).strip()
    if (formula := cell.get("formula")) and not paragraphs and "value-type" not in cell.attrib:
        raise Unreadable(UNCALCULATED.at(row, cell=sheet_name(formula.partition(":")[2])))
    match cell.get("value-type"):
        case "boolean":
            return SheetCell(str(cell.get("boolean-value") == "true").upper(), CellKind.BOOLEAN)
        case "date":
            return SheetCell(text or cell.get("date-value", ""), CellKind.DATE)
        case "time" if not text and (parts := _DURATION.match(cell.get("time-value", ""))):
            return shown_time(int(parts[1]) * 3600 + int(parts[2]) * 60 + int(parts[3]), "h:mm:ss")
        case "time":
            return SheetCell(_ZERO_SECONDS.sub("", text))
        case "float" | "percentage" | "currency":
            return _number(text, float(cell.get("value", 0)))
        case _:
            kind = CellKind.COMPUTED if formula else CellKind.TEXT
            return SheetCell(text or cell.get("string-value", ""), kind)


def _pieces(element: Element) -> Iterator[str]:
    yield " " if element.tag in ("s", "tab", "line-break") else element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""


def _number(text: str, value: float) -> SheetCell:
    if not text or _ENDLESS_DECIMALS.search(text):
        return shown_number(value, "General")
    if not _BARE_NUMBER.fullmatch(text):
        return SheetCell(text)
    # The value tells whether `1,250` marks thousands or decimals.
    *groups, last = re.split("[.,]", "".join(text.split()))
    readings = ["".join([*groups, last]), *([f"{''.join(groups)}.{last}"] if groups else [])]
    closest = min(readings, key=lambda reading: abs(Decimal(reading) - Decimal(value)))
    return SheetCell(closest, CellKind.NUMBER)
