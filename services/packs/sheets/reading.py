"""From a file's bytes to its cards."""

from collections.abc import Iterable

from services.packs.sheets.cards import CardReader
from services.packs.sheets.columns import Column, Header, find_cards
from services.packs.sheets.formats import grids_in
from services.packs.sheets.grid import CellKind, Grid, Row
from services.packs.sheets.limits import MAX_CARDS, MAX_NAME_LENGTH, MAX_PROBLEMS
from services.packs.sheets.placing import WorldCell, place
from services.packs.sheets.sheet import (
    OWN_KEY_PREFIX,
    Problem,
    ProblemCode,
    Sheet,
    SheetCard,
    Unreadable,
    quoted,
)
from services.packs.sheets.worlds import language_of


def read_sheet(data: bytes) -> Sheet:
    """Reads .csv or .xlsx, and never raises. It can take seconds: keep it off the event loop."""
    try:
        return _read(*find_cards(grids_in(data)))
    except Unreadable as refusal:
        return _refused(refusal.problems)


def _read(grid: Grid, header: Header) -> Sheet:
    rows, problems = _aligned_rows(grid, header)
    world_cells = [_world_cell(row, header) for row in rows]
    card_rows = [row for row, cell in zip(rows, world_cells, strict=True) if not cell.alone]
    if len(card_rows) > MAX_CARDS:
        message = f"A pack holds at most {MAX_CARDS:,} cards. Move the rest to another pack."
        raise Unreadable.because(ProblemCode.TOO_MANY_CARDS, message, card_rows[MAX_CARDS].number)
    worlds, misplaced = place(world_cells)
    problems += misplaced
    language = language_of(worlds.values()) or header.language
    decimal_comma = grid.separator == ";" and language == "fr"
    cards: list[SheetCard] = []
    faults: list[Problem] = []
    for row in card_rows:
        reader = CardReader(row, header, language=language, decimal_comma=decimal_comma)
        if card := reader.card(f"{OWN_KEY_PREFIX}{len(cards) + 1}"):
            cards.append(SheetCard(row.number, worlds.get(row.number), card))
        faults += reader.problems
        if len(faults) > MAX_PROBLEMS:
            break
    problems += faults
    if not cards and not problems:
        raise Unreadable.because(ProblemCode.NO_CARDS, "There are no cards below the header.")
    return _refused(problems) if problems else Sheet(tuple(cards), ())


def _aligned_rows(grid: Grid, header: Header) -> tuple[list[Row], list[Problem]]:
    """The rows with something in our columns, and a problem for each that has slipped."""
    below = [
        row for row in grid.rows if row.number > header.row.number and row.cells != header.row.cells
    ]
    # Some programs end every row but the header with a separator.
    width = max(header.row.width, min((row.width for row in below), default=0))
    rows, problems = [], []
    for row in below:
        if problem := _slip_in(row, header, too_wide=grid.separator == "," and row.width > width):
            problems.append(problem)
        elif row.cells.keys() & header.columns.keys():
            rows.append(row)
    return rows, problems


def _slip_in(row: Row, header: Header, *, too_wide: bool) -> Problem | None:
    for cell in row.cells.values():
        if cell.holds is CellKind.UNCLOSED_QUOTE:
            message = f"The quotation mark that opens {quoted(cell.text[1:])} is never closed."
            return Problem(row.number, ProblemCode.UNCLOSED_QUOTE, message)
    margin = min(header.row.cells)  # cards are often numbered there
    if too_wide or any(at > margin and at not in header.row.cells for at in row.cells):
        return Problem(
            row.number,
            ProblemCode.EXTRA_CELLS,
            "The row has more cells than the header has names. Name every column. In a .csv "
            'typed by hand, put quotation marks round any text that holds the separator: "1,5".',
        )
    return None


def _world_cell(row: Row, header: Header) -> WorldCell:
    texts = {
        header.columns[at]: cell.text for at, cell in row.cells.items() if at in header.columns
    }
    name = texts.get(Column.WORLD, "")[: MAX_NAME_LENGTH + 1]
    # A name that is too long is left to the card's reader, which reports it.
    return WorldCell(
        row.number, name, alone=texts.keys() == {Column.WORLD} and len(name) <= MAX_NAME_LENGTH
    )


def _refused(problems: Iterable[Problem]) -> Sheet:
    in_order = sorted(problems, key=lambda problem: problem.row or 0)
    if len(in_order) > MAX_PROBLEMS:
        message = f"Only the first {MAX_PROBLEMS} problems are listed. Mend them and check again."
        in_order[MAX_PROBLEMS:] = [Problem(None, ProblemCode.TOO_MANY_PROBLEMS, message)]
    return Sheet((), tuple(in_order))
