"""Tells a file's format from its content, since its name proves nothing."""

import re

from charset_normalizer import from_bytes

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
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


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
    # At the default threshold, a sheet of shapes or blanks would pass for noise.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None:
        raise Unreadable.because(
            ProblemCode.GARBLED_TEXT, 'The file is not text. Save it as .xlsx or as "CSV UTF-8".'
        )
    return [read_delimited(str(text))]
