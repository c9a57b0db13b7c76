"""Reads the XML in a workbook's zip archive, within bounds that the archive cannot lie about."""

from typing import NoReturn
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from services.packs.sheets.grid import too_large
from services.packs.sheets.limits import MAX_UNPACKED_BYTES, MEGABYTE
from services.packs.sheets.messages import files as say


def unpack(archive: ZipFile, name: str, room: int = MAX_UNPACKED_BYTES) -> bytes:
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile("Other methods cannot be stopped at a given size.")
    with archive.open(name) as stream:
        part = stream.read(room + 1)
    if len(part) > room:
        raise too_large(MAX_UNPACKED_BYTES // MEGABYTE, say.UNPACKED_MEGABYTES)
    return part


def xml_parser() -> expat.XMLParserType:
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = _refuse_doctype
    return parser


def local_name(tag: str) -> str:
    return tag.rpartition(":")[2]


def _refuse_doctype(*_: object) -> NoReturn:
    raise BadZipFile("No spreadsheet writes a DOCTYPE, and its entities could be huge.")
