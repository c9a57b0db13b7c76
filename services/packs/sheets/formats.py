"""Tells a file's format from its content, since its name proves nothing."""

import re

import chardet

from services.packs.sheets.delimited import read_delimited
from services.packs.sheets.grid import Grid, too_large
from services.packs.sheets.limits import MAX_FILE_BYTES, MEGABYTE
from services.packs.sheets.sheet import ProblemCode, Unreadable

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls) or a workbook with a password",
    rb"PK.{28}mimetypeapplication/vnd\.oasis": "an OpenDocument file (.ods)",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
    rb"\{\\rtf": "a word processor's document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or an XML file",
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def grids_in(data: bytes) -> list[Grid]:
    """One for a text file, and one for each visible sheet of a workbook."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large(f"{MAX_FILE_BYTES // MEGABYTE} MB")
    for signature, name in _OTHER_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise Unreadable.because(
                ProblemCode.UNSUPPORTED_FORMAT,
                f"This is {name}. Save the cards from a spreadsheet as .xlsx or .csv.",
            )
    if data.startswith(b"PK\x03\x04"):
        from services.packs.sheets.workbook import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    found = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    # A byte that makes no sense becomes U+FFFD, which is later reported with its row.
    return [read_delimited(data.decode(found["encoding"] or "utf-8", "replace"))]
