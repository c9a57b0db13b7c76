"""Warns of whatever has content and is in no card."""

from collections.abc import Iterator, Sequence

from services.packs.sheets.columns import Header
from services.packs.sheets.grid import Grid, Row, Workbook
from services.packs.sheets.messages import warnings as say
from services.packs.sheets.remarks import Remark, row_numbers


def unused_parts(workbook: Workbook, used: Grid) -> Iterator[Remark]:
    for grid in workbook.grids:
        if grid is not used and (grid.rows or grid.hidden_rows or grid.pictures):
            yield say.UNUSED_SHEET.at(None, name=grid.name, used=used.name)
    for name in workbook.hidden_sheets:
        yield say.HIDDEN_SHEET.at(None, name=name, used=used.name)
    if workbook.has_pictures:
        yield say.PICTURES.at(None)
    if workbook.has_comments:
        yield say.COMMENTS.at(None)


def unused_rows(grid: Grid, header: Header, below: Sequence[Row]) -> Iterator[Remark]:
    if above := [row for row in grid.rows if row.number < header.first_row]:
        first = next(iter(above[0].cells.values())).text
        rows = row_numbers(row.number for row in above)
        yield say.ROWS_ABOVE.at(above[0].number, text=first, rows=rows)
    if grid.hidden_rows:
        yield say.HIDDEN_ROWS.at(grid.hidden_rows[0], rows=row_numbers(grid.hidden_rows))
    if blank := [row.number for row in below if not row.cells.keys() & header.columns.keys()]:
        yield say.ROWS_WITHOUT_CARDS.at(blank[0], rows=row_numbers(blank))


def unused_columns(header: Header, below: Sequence[Row]) -> Iterator[Remark]:
    filled: dict[int, list[Row]] = {}
    for row in below:
        for at in row.cells.keys() - header.columns.keys():
            filled.setdefault(at, []).append(row)
    for at, rows in sorted(filled.items()):
        if (title := header.titles.get(at)) is None:
            yield say.UNTITLED_COLUMN.at(rows[0].number, text=rows[0].cells[at].text)
        elif title.is_media:
            numbers = row_numbers(row.number for row in rows)
            yield say.MEDIA_COLUMN.at(header.row.number, title=header.text(at), rows=numbers)
        else:
            message = say.NEEDLESS_COLUMN if title.is_needless else say.UNUSED_COLUMN
            yield message.at(header.row.number, title=header.text(at))
