"""Reads .xlsx, .ods and .xls, giving each cell the text that the teacher sees in it."""

from io import BytesIO
from zipfile import ZipFile

from services.packs.sheets.grid import Workbook, unsupported
from services.packs.sheets.messages import files as say
from services.packs.sheets.sheet import Unreadable
from services.packs.sheets.workbooks.ods import is_ods, read_ods
from services.packs.sheets.workbooks.xls import read_xls
from services.packs.sheets.workbooks.xlsx import is_xlsx, read_xlsx


def read_workbook(data: bytes) -> Workbook:
    try:
        return _read_archive(data) if data.startswith(b"PK") else read_xls(data)
    except Unreadable:
        raise
    except Exception as error:  # zipfile, expat, openpyxl and xlrd raise every kind
        raise Unreadable(say.DAMAGED_FILE.at(None)) from error


def _read_archive(data: bytes) -> Workbook:
    with ZipFile(BytesIO(data)) as archive:
        if is_xlsx(archive):
            return read_xlsx(archive)
        if is_ods(archive):
            return read_ods(archive)
    raise unsupported(say.ARCHIVE)
