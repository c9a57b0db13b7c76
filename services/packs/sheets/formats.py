"""Tells a file's format from its content, since its name proves nothing."""

import re

import chardet

from services.packs.sheets.delimited import read_delimited
from services.packs.sheets.grid import Workbook, too_large, unsupported
from services.packs.sheets.limits import MAX_FILE_BYTES, MAX_UPLOAD_BYTES, MEGABYTE
from services.packs.sheets.messages import files as say

_ZIP = b"PK\x03\x04"
_WORKBOOKS = (_ZIP, b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    rb"%PDF": say.PDF,
    rb"\x89PNG|\xff\xd8\xff|GIF8": say.PICTURE,
    rb"\{\\rtf": say.DOCUMENT,
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": say.WEB_PAGE,
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOKS)


def workbook_in(data: bytes) -> Workbook:
    most = MAX_UPLOAD_BYTES if data.startswith(_ZIP) else MAX_FILE_BYTES
    if len(data) > most:
        raise too_large(most // MEGABYTE, say.MEGABYTES)
    for signature, name in _OTHER_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise unsupported(name)
    if is_workbook(data):
        from services.packs.sheets.workbooks import read_workbook  # openpyxl is slow to import

        return read_workbook(data)
    found = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    # A byte that makes no sense becomes U+FFFD, which is later reported with its row.
    return Workbook([read_delimited(data.decode(found["encoding"] or "utf-8", "replace"))])
