"""Gives each picture of a workbook to the question or the choice that it belongs to.

It lies in that one's cell, or in a column such as "picture" or "wrong 1 picture". It is described
by a column such as "description", or else by the text in a picture's column, its alt text, or its
choice's text.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.mayage.pack import Picture
from infra.stores.picture_files import PictureFile
from services.packs.pictures.formats import Crop, Fault
from services.packs.sheets.columns import Header
from services.packs.sheets.grid import CellKind, PlacedPicture, Row, SheetCell
from services.packs.sheets.limits import MAX_PICTURE_BYTES, MAX_PICTURES, MEGABYTE
from services.packs.sheets.messages import pictures as say
from services.packs.sheets.remarks import Remark, row_numbers, verbatim
from services.packs.sheets.sheet import Unreadable
from services.packs.sheets.titles import Column, subject_of

_ILLUSTRATED = (Column.PROMPT, Column.ANSWER, Column.WRONG, Column.CHOICE)
_FAULTS = {
    Fault.UNKNOWN: say.DAMAGED,
    Fault.DAMAGED: say.DAMAGED,
    Fault.TOO_MANY_PIXELS: say.TOO_MANY_PIXELS,
}


class PictureReader:
    """A card names its picture by the digest of its file."""

    def __init__(self, header: Header, placed: Sequence[PlacedPicture]) -> None:
        self.files: dict[str, PictureFile] = {}
        self._header = header
        self._placed = placed
        self._unused: list[int] = []
        self._problems: list[Remark] = []
        self._prepared: dict[tuple[bytes, Crop | None], PictureFile | Fault] = {}
        self._subjects = {at: at for column in _ILLUSTRATED for at in header.all(column)}
        self._descriptions: dict[int, int] = {}  # the column that has them, by their subject's
        for at, title in header.titles.items():
            if at not in header.columns and (subject := self._subject_of(at)) is not None:
                if title.is_description:
                    self._descriptions[subject] = at
                elif title.is_media:
                    self._subjects[at] = subject

    @property
    def warnings(self) -> list[Remark]:
        rows = sorted(set(self._unused))
        return [say.UNUSED.at(rows[0], rows=row_numbers(rows))] if rows else []

    def attached_to(self, rows: Sequence[Row]) -> list[Row]:
        by_number = {row.number: row for row in rows}
        for count, placed in enumerate(self._placed, start=1):
            row, subject = by_number.get(placed.row), self._subjects.get(placed.column)
            if row is None or subject is None:
                self._unused.append(placed.row)
            elif count - len(self._unused) > MAX_PICTURES:
                size = MAX_PICTURE_BYTES // MEGABYTE
                raise Unreadable(say.TOO_MANY.at(placed.row, most=MAX_PICTURES, size=size))
            elif file := self._file(placed):
                by_number[row.number] = self._with(row, subject, placed, file)
        if self._problems:
            raise Unreadable(*self._problems)
        return list(by_number.values())

    def _subject_of(self, at: int) -> int | None:
        header, subject = self._header, subject_of(self._header.text(at))
        if subject.column is None:
            return header.all(Column.PROMPT)[0]
        alike = (
            other
            for other in self._subjects
            if (header.titles[other].column, header.titles[other].place)
            == (subject.column, subject.place)
        )
        # Failing that, "B picture" beside "choice B".
        placed = (
            it for it in header.all(Column.CHOICE) if header.titles[it].place == subject.place
        )
        return next(alike, next(placed, None))

    def _file(self, placed: PlacedPicture) -> PictureFile | None:
        from services.packs.pictures.preparing import prepared  # the server never loads Pillow

        source = placed.content, placed.crop
        if source not in self._prepared:
            self._prepared[source] = prepared(*source)
        if isinstance(file := self._prepared[source], Fault):
            message = _FAULTS.get(file, say.UNSUPPORTED)
            self._problems.append(message.at(placed.row, format=verbatim(file.value)))
            return None
        return self.files.setdefault(file.digest, file)

    def _with(self, row: Row, subject: int, placed: PlacedPicture, file: PictureFile) -> Row:
        cells = dict(row.cells)
        own = cells.get(subject, SheetCell(""))
        if own.picture:
            self._problems.append(say.TWO_PICTURES.at(row.number, title=self._header.text(subject)))
        # What is taken for the description leaves the row, so that it is not called unused.
        sources = (self._descriptions.get(subject), placed.column)
        source = next((at for at in sources if at != subject and at in cells), None)
        description = placed.alt_text if source is None else cells.pop(source).text
        if self._header.columns[subject] is Column.PROMPT:
            cells[subject] = replace(own, picture=Picture(file.digest, description))
        elif own.text:
            cells[subject] = replace(own, picture=Picture(file.digest, description or own.text))
        else:
            picture = Picture(file.digest, description)
            cells[subject] = SheetCell(description, CellKind.PICTURE, picture)
            if not description:
                self._problems.append(say.NO_DESCRIPTION.at(row.number))
        return replace(row, cells=dict(sorted(cells.items())))
