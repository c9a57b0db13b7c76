"""Reads the list that a teacher has pasted or uploaded, for them to check."""

import base64
import binascii

from domain.refusals import Refusal, RefusalCode
from services.classes.lists.files import MAX_ROWS, Problem, ReadList
from services.classes.lists.rows import ClassList
from services.packs.workers import Worker

MAX_NAMES = 120  # more than a class holds, so that the teacher can pick from a double class
MAX_FILE_BYTES = 2 * 1024 * 1024
_PROBLEMS = {
    Problem.TOO_LARGE: Refusal(
        RefusalCode.LIMIT_REACHED,
        "LIST_TOO_LARGE",
        f"A list may have {MAX_NAMES} names, {MAX_ROWS} rows and 2 MB. Give one class alone.",
        limit=MAX_NAMES,
    ),
    Problem.UNREADABLE: Refusal.invalid(
        "LIST_UNREADABLE", "That is not a whole .csv, .xlsx, .ods or .xls file. Paste the names."
    ),
    Problem.FORMULA: Refusal.invalid(
        "LIST_FORMULA",
        "That file has a formula that was never calculated. Open it in a spreadsheet and save it.",
    ),
    Problem.BAD_ENCODING: Refusal.invalid(
        "LIST_ENCODING", "Some letters of that file are lost. Save it as .xlsx, or paste the names."
    ),
}


class ListImports:
    def __init__(self) -> None:
        self._worker = Worker()

    async def read(
        self, text: str | None, file: str | None, last_name_first: bool | None
    ) -> tuple[ClassList, list[str]] | Refusal:
        """The list, and the names of the workbook's sheets that were not read."""
        data = _bytes_of(text, file)
        if isinstance(data, Refusal):
            return data
        if len(data) > MAX_FILE_BYTES:
            return _PROBLEMS[Problem.TOO_LARGE]
        reading = await self._worker.run(ReadList(last_name_first), data)
        if isinstance(reading.found, Problem):
            return _PROBLEMS[reading.found]
        if len(reading.found.names) > MAX_NAMES:
            return _PROBLEMS[Problem.TOO_LARGE]
        if not reading.found.names:
            return Refusal.invalid(
                "LIST_HAS_NO_NAMES", "No first name was found. Give one pupil on each row."
            )
        return reading.found, reading.other_sheets


def _bytes_of(text: str | None, file: str | None) -> bytes | Refusal:
    if (text is None) == (file is None):
        return Refusal.invalid("TEXT_OR_FILE", "Give either text or file.")
    if len(text or file or "") > 2 * MAX_FILE_BYTES:
        return _PROBLEMS[Problem.TOO_LARGE]
    if text is not None:
        return text.encode("utf-8-sig", "replace")
    try:
        return base64.b64decode("".join((file or "").split()), validate=True)
    except (binascii.Error, ValueError):
        return Refusal.invalid("INVALID_BASE64", "Give the file's bytes in base64.")
