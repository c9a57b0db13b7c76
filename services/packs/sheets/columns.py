"""Finds the header, and what each column is for."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Self

from msgspec import Struct

from services.packs.sheets.grid import Grid, Row, SheetCell
from services.packs.sheets.limits import MAX_HEADER_ROW
from services.packs.sheets.messages import files as say
from services.packs.sheets.remarks import Remark, listed
from services.packs.sheets.sheet import Unreadable
from services.packs.sheets.titles import Column, Title, title_of


class Layout(Enum):
    """What the columns hold, in a sheet that does not name them."""

    ANSWER_FIRST = "ANSWER_FIRST"
    ANSWER_LAST = "ANSWER_LAST"


class Header(Struct, frozen=True):
    row: Row
    titles: dict[int, Title]
    columns: dict[int, Column]
    first_row: int  # of two, if a title stands over the names of the choices

    @classmethod
    def at(cls, row: Row, first_row: int | None = None) -> Self:
        titles = {at: title_of(cell.text) for at, cell in row.cells.items()}
        return cls(row, titles, _columns(titles), first_row or row.number)

    def all(self, column: Column) -> list[int]:
        return [at for at, other in self.columns.items() if other is column]

    def text(self, at: int) -> str:
        return self.row.cells[at].text

    @property
    def missing(self) -> list[Column]:
        return [need for need in (Column.PROMPT, Column.ANSWER) if not self.all(need)]

    @property
    def language(self) -> str:
        return "fr" if any(title.is_french for title in self.titles.values()) else "en"

    @property
    def answer_title(self) -> Title:
        return self.titles[self.all(Column.ANSWER)[0]]


def _columns(titles: dict[int, Title]) -> dict[int, Column]:
    """Some titles are told by their neighbours: "Answer 1" is a choice only among others."""
    columns = {at: title.column for at, title in titles.items() if title.column}
    answers = [at for at in columns if columns[at] is Column.ANSWER]
    numbered = [at for at in answers if titles[at].place and not titles[at].says_right]
    if len(answers) > 1 and numbered:
        # Beside "Answer 1 (correct)", the other numbered answers are wrong.
        places = sorted(titles[at].place or 0 for at in answers)
        one_is_right = len(numbered) == len(answers) - 1 and places == [*range(1, len(places) + 1)]
        columns |= dict.fromkeys(numbered, Column.WRONG if one_is_right else Column.CHOICE)
    choices = [at for at in columns if columns[at] is Column.CHOICE]
    if len(choices) == 1 and not titles[choices[0]].name:
        del columns[choices[0]]  # a lone "A" or "1"
    return columns


def header_score(row: Row) -> int:
    """How much a row looks like the header: 0 for not at all."""
    header = Header.at(row)
    named = {column for at, column in header.columns.items() if header.titles[at].name}
    return len(named) + (0 if header.missing else len(Column))


def find_cards(grids: Sequence[Grid], layout: Layout | None) -> tuple[Grid, Header]:
    """The one grid that holds cards, and its header."""
    found = [(grid, _likeliest_header(grid.rows)) for grid in grids if grid.rows]
    if not found:
        raise Unreadable(say.EMPTY_FILE.at(None))
    headed = [(grid, header) for grid, header in found if not header.missing]
    if not headed:
        closest = max((header for _, header in found), key=lambda it: header_score(it.row))
        if header_score(closest.row) or layout is None:
            raise Unreadable(_no_header(closest))
        headed = [(grid, _supplied_header(grid, layout)) for grid, _ in found]
    filled = [(grid, it) for grid, it in headed if grid.rows[-1].number > it.row.number]
    if len(filled) > 1:
        names = listed([grid.name for grid, _ in filled])
        raise Unreadable(say.SEVERAL_SHEETS.at(None, names=names))
    grid, header = (filled or headed)[0]
    if problems := [*_problems_of_titles(header), *_problems_of_choices(header)]:
        raise Unreadable(*problems)
    return grid, header


def _likeliest_header(rows: Sequence[Row]) -> Header:
    top = rows[:MAX_HEADER_ROW]
    headers = []
    for row, below in zip(top, [*top[1:], None], strict=True):
        header = Header.at(row)
        if below and _names_the_choices(below, header):
            cells = dict(sorted((row.cells | below.cells).items()))
            header = Header.at(Row(below.number, cells, max(row.width, below.width)), row.number)
        if not header.missing:
            return header
        headers.append(header)
    return max(headers, key=lambda header: header_score(header.row))


def _names_the_choices(row: Row, above: Header) -> bool:
    prompts = above.all(Column.PROMPT)
    if not prompts or prompts[0] in row.cells or len(above.all(Column.CHOICE)) > 1:
        return False
    below = Header.at(row)
    places = [below.titles[at].place for at in below.all(Column.CHOICE)]
    return places[:2] == [1, 2]


def _supplied_header(grid: Grid, layout: Layout) -> Header:
    used = sorted({at for row in grid.rows for at in row.cells})
    between = range(1, len(used) - 1)
    if layout is Layout.ANSWER_LAST:
        names = ["question", *(f"choice {place}" for place in between), "answer"]
    else:
        names = ["question", "answer", *("wrong" for _ in between)]
    cells = {at: SheetCell(name) for at, name in zip(used, names, strict=False)}
    if (header := Header.at(Row(0, cells, max(row.width for row in grid.rows)))).missing:
        raise Unreadable(say.MISSING_COLUMN.at(grid.rows[0].number, column=Column.ANSWER.value))
    return header


def _no_header(closest: Header) -> Remark:
    if not header_score(closest.row):
        return say.NO_HEADER.at(None)
    if closest.missing == [Column.ANSWER] and (choices := closest.all(Column.CHOICE)):
        titles = listed([closest.text(at) for at in choices])
        return say.NO_KEY_COLUMN.at(closest.row.number, titles=titles)
    return say.MISSING_COLUMN.at(closest.row.number, column=closest.missing[0].value)


def _problems_of_titles(header: Header) -> Iterator[Remark]:
    may_repeat = {Column.WRONG, Column.CHOICE}
    if len(header.all(Column.CHOICE)) > 1:
        may_repeat.add(Column.ANSWER)  # some templates have a column for each right letter
    for at, title in header.titles.items():
        column, text = header.columns.get(at), header.text(at)
        if title.is_unclear:
            yield say.UNCLEAR_COLUMN.at(header.row.number, title=text)
        elif column and column not in may_repeat and at != header.all(column)[0]:
            message = say.SECOND_ANSWER_COLUMN if column is Column.ANSWER else say.DUPLICATE_COLUMN
            yield message.at(header.row.number, title=text, column=column.value)


def _problems_of_choices(header: Header) -> Iterator[Remark]:
    choices = header.all(Column.CHOICE)
    places = sorted(header.titles[at].place or 0 for at in choices)
    if choices and (wrong := header.all(Column.WRONG)):
        yield say.CHOICES_AND_WRONG.at(header.row.number, title=header.text(wrong[0]))
    elif any(places) and (len(places) < 2 or places != [*range(1, len(places) + 1)]):
        titles = listed([header.text(at) for at in choices])
        yield say.UNCLEAR_CHOICES.at(header.row.number, titles=titles)
