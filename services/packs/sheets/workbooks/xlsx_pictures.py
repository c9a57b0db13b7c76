"""Finds an .xlsx's pictures and their cells, which openpyxl does not tell when it only reads.

A picture floats over a cell, in the sheet's drawing. Or Excel has placed it in the cell, whose
`vm` then leads to it through the metadata, a rich value and a relationship.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from services.packs.pictures.formats import Crop
from services.packs.sheets.grid import PlacedPicture, SheetCell, too_large
from services.packs.sheets.limits import MAX_UNPACKED_PICTURE_BYTES, MEGABYTE
from services.packs.sheets.messages import files as say
from services.packs.sheets.workbooks.archive import unpack
from services.packs.sheets.workbooks.xlsx_survey import SheetSurvey

_RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_RICH_DATA = "xl/richData/"
_WHOLE = 100_000  # in a crop
_SPILL = 0.75  # a picture that starts this far into a cell belongs to the next, if it gets there
# What a program writes when nobody has described the picture.
_NO_DESCRIPTION = re.compile(r"(picture|image|grafik) ?\d*|.*\.(png|jpe?g|webp)", re.IGNORECASE)
_OFFICES_NOTE = re.compile(r"\n\s*\n.*(automati|AI-generated|par l.IA).*", re.DOTALL)


class PictureFinder:
    def __init__(self, archive: ZipFile, checked: ZipFile) -> None:
        """`checked` holds the archive's XML, which is known to be small and to have no DOCTYPE."""
        self.has_other_drawings = False
        self._archive = archive
        self._checked = checked
        self._room = MAX_UNPACKED_PICTURE_BYTES
        self._media: dict[str, bytes] = {}

    @property
    def has_unread(self) -> bool:
        """Whether there are shapes, charts or groups, or pictures where none was looked for."""
        has_media = any(name.startswith("xl/media/") for name in self._archive.namelist())
        return self.has_other_drawings or (has_media and not self._media)

    def on(self, sheet_part: str, survey: SheetSurvey) -> tuple[PlacedPicture, ...]:
        drawings = {it for it in self._targets(sheet_part).values() if "/drawings/" in it}
        found = [it for part in sorted(drawings) for it in self._floating(part, survey)]
        for (row, column), index in survey.rich_values.items():
            if value := self._in_cells.get(index):
                found.append(PlacedPicture(row, column, self._content(value[0]), _alt(value[1])))
        return tuple(sorted(found, key=lambda it: (it.row, it.column)))

    def _floating(self, part: str, survey: SheetSurvey) -> Iterator[PlacedPicture]:
        targets = self._targets(part)
        for anchor in self._xml(part):
            picture, corner = anchor.find("{*}pic"), anchor.find("{*}from")
            if picture is None or corner is None:
                self.has_other_drawings = True
                continue
            row = _place(anchor, "row", "cy", survey.heights, survey.usual_height) + 1
            column = _place(anchor, "col", "cx", survey.widths, survey.usual_width)
            media = targets.get(_attributes(picture, "blip").get(f"{_RELATIONSHIP}embed", ""))
            names = _attributes(picture, "cNvPr")
            alt_text = _alt(names.get("descr", "")) or _alt(names.get("title", ""))
            yield PlacedPicture(row, column, self._content(media), alt_text, _crop(picture))

    @cached_property
    def _in_cells(self) -> dict[int, tuple[str | None, str]]:
        """The file and the alt text, by `vm`."""
        metadata = self._xml("xl/metadata.xml")
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk")
        kinds = [it.get("name") for it in metadata.findall("{*}metadataTypes/{*}metadataType")]
        structures = list(self._xml(f"{_RICH_DATA}rdrichvaluestructure.xml"))
        values = list(self._xml(f"{_RICH_DATA}rdrichvalue.xml"))
        links = list(self._xml(f"{_RICH_DATA}richValueRel.xml"))
        targets = self._targets(f"{_RICH_DATA}richValueRel.xml")
        found = {}
        for index, block in enumerate(metadata.findall("{*}valueMetadata/{*}bk"), start=1):
            record = _attributes(block, "rc")
            if kinds[int(record["t"]) - 1] != "XLRICHVALUE":
                continue
            value = values[int(_attributes(blocks[int(record["v"])], "rvb")["i"])]
            keys = (key.get("n") for key in structures[int(value.attrib["s"])])
            fields = dict(zip(keys, (it.text or "" for it in value.findall("{*}v")), strict=False))
            if link := fields.get("_rvRel:LocalImageIdentifier"):
                media = targets.get(links[int(link)].get(f"{_RELATIONSHIP}id", ""))
                found[index] = media, fields.get("Text", "")
        return found

    def _content(self, part: str | None) -> bytes:
        """Empty for a picture that is only linked to: nothing is ever fetched."""
        if part is None or part not in self._archive.NameToInfo:
            return b""
        if part not in self._media:
            if self._archive.getinfo(part).file_size > self._room:
                raise too_large(MAX_UNPACKED_PICTURE_BYTES // MEGABYTE, say.UNPACKED_MEGABYTES)
            self._media[part] = unpack(self._archive, part, self._room)
            self._room -= len(self._media[part])
        return self._media[part]

    def _targets(self, part: str) -> dict[str, str]:
        folder, name = posixpath.split(part)
        return {
            it.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, it.attrib["Target"]))[
                1:
            ]
            for it in self._xml(f"{folder}/_rels/{name}.rels")
            if it.get("TargetMode") != "External"
        }

    def _xml(self, part: str) -> Element:
        if part not in self._checked.NameToInfo:
            return Element("missing")
        return fromstring(self._checked.read(part))


def _attributes(parent: Element, tag: str) -> dict[str, str]:
    found = parent.find(f".//{{*}}{tag}")
    return {} if found is None else found.attrib


def _place(anchor: Element, axis: str, extent: str, sizes: Mapping[int, int], usual: int) -> int:
    """Its row or its column, from 0. A picture that is dragged seldom lands quite inside a cell."""

    def number(path: str) -> int:
        return int(anchor.findtext(path) or 0)

    start, offset = number(f"{{*}}from/{{*}}{axis}"), number(f"{{*}}from/{{*}}{axis}Off")
    size = sizes.get(start, usual)
    length = 0 if (stated := anchor.find("{*}ext")) is None else int(stated.get(extent, 0))
    spills = number(f"{{*}}to/{{*}}{axis}") > start or offset + length > size
    return start + 1 if spills and offset > _SPILL * size else start


def _crop(picture: Element) -> Crop | None:
    """What its author has cut off may be the answer."""
    sides = _attributes(picture, "srcRect")
    left, top, right, bottom = (max(0, int(sides.get(side, 0))) / _WHOLE for side in "ltrb")
    is_cropped = any((left, top, right, bottom)) and left + right < 1 and top + bottom < 1
    return (left, top, right, bottom) if is_cropped else None


def _alt(text: str) -> str:
    text = SheetCell(_OFFICES_NOTE.sub("", text[:1000])).tidied.text
    return "" if _NO_DESCRIPTION.fullmatch(text) else text
