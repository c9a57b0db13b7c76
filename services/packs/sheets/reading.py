"""From a file's bytes to its cards."""

from collections.abc import Iterator, Sequence

from services.packs.sheets.answer_keys import AnswerKey, Convention
from services.packs.sheets.cards import CardReader, Habits
from services.packs.sheets.columns import Header, Layout, find_cards
from services.packs.sheets.formats import workbook_in
from services.packs.sheets.grid import CellKind, Grid, Row
from services.packs.sheets.limits import MAX_CARDS, MAX_NAME_LENGTH, MAX_PROBLEMS
from services.packs.sheets.messages import files, warnings
from services.packs.sheets.messages import rows as say
from services.packs.sheets.picture_checks import problems_of_pictures
from services.packs.sheets.placed_pictures import PictureReader
from services.packs.sheets.placing import WorldCell, place
from services.packs.sheets.remarks import Remark, in_order, row_numbers
from services.packs.sheets.settings import without_settings
from services.packs.sheets.sheet import OWN_KEY_PREFIX, Sheet, SheetCard, Unreadable
from services.packs.sheets.text import truth_of
from services.packs.sheets.titles import Column, title_of
from services.packs.sheets.unused import unused_columns, unused_parts, unused_rows
from services.packs.sheets.worlds import language_of


def read_sheet(data: bytes, layout: Layout | None = None) -> Sheet:
    """Never raises. It can take seconds: keep it off the event loop.

    The layout is used only if no row names the columns.
    """
    left_out: list[Remark] = []
    try:
        workbook, settings = without_settings(workbook_in(data))
        grid, header = find_cards(workbook.grids, layout)
        below, instructions = _below(header, grid)
        pictures = PictureReader(header, grid.pictures)
        below = pictures.attached_to(below)
        left_out += [*unused_parts(workbook, grid), *unused_rows(grid, header, below)]
        left_out += [*unused_columns(header, below), *instructions, *pictures.warnings]
        cards, guesses = _read(grid, header, below, settings.language)
    except Unreadable as refusal:
        return Sheet.refused(refusal.problems, left_out)
    sizes = {digest: len(file.content) for digest, file in pictures.files.items()}
    if problems := problems_of_pictures(cards, sizes):
        return Sheet.refused(problems, left_out)
    found = tuple(pictures.files.values())
    return Sheet(tuple(cards), (), in_order([*left_out, *guesses]), settings, found)


def _below(header: Header, grid: Grid) -> tuple[list[Row], list[Remark]]:
    """The rows under the header. In some templates, the first explains each column."""
    rows = [
        row for row in grid.rows if row.number > header.row.number and row.cells != header.row.cells
    ]
    prompt = rows[0].cells.get(header.all(Column.PROMPT)[0]) if rows else None
    if (
        prompt
        and prompt.holds is not CellKind.LITERAL
        and title_of(prompt.text).column is Column.PROMPT
        and _repeats_titles(rows[0], header)
    ):
        return rows[1:], [warnings.INSTRUCTIONS.at(rows[0].number, text=prompt.text)]
    return rows, []


def _repeats_titles(row: Row, header: Header) -> bool:
    titles = {at: title_of(cell.text) for at, cell in row.cells.items() if at in header.columns}
    return sum(bool(it.name) and it.column is header.columns[at] for at, it in titles.items()) > 2


def _read(
    grid: Grid, header: Header, below: list[Row], language: str | None
) -> tuple[list[SheetCard], list[Remark]]:
    rows, problems = _aligned_rows(grid, header, below)
    world_cells = [_world_cell(row, header) for row in rows]
    rows = [row for row, cell in zip(rows, world_cells, strict=True) if not cell.alone]
    if len(rows) > MAX_CARDS:
        raise Unreadable(files.TOO_MANY_CARDS.at(rows[MAX_CARDS].number, most=MAX_CARDS))
    worlds, misplaced = place(world_cells)
    problems += misplaced
    language = language or language_of(worlds.values()) or header.language
    rows = [row.shown_in(language) for row in rows]
    keys = [AnswerKey.of(row, header) for row in rows]
    habits = Habits(
        language,
        decimal_comma=grid.separator == ";" and language == "fr",
        convention=Convention.of(header, keys),
        is_true_or_false=header.answer_title.is_true_or_false or _are_initials_of_truths(keys),
    )
    cards: list[SheetCard] = []
    faults: list[Remark] = []
    for row, key in zip(rows, keys, strict=True):
        reader = CardReader(row, header, habits)
        if card := reader.card(f"{OWN_KEY_PREFIX}{len(cards) + 1}", key):
            cards.append(SheetCard(row.number, worlds.get(row.number), card))
        faults += reader.problems
        if len(faults) > MAX_PROBLEMS:
            break
    if problems or faults or not cards:
        raise Unreadable(*(problems + faults or [files.NO_CARDS.at(None)]))
    return cards, [*_guesses(keys, habits.convention), *_without_choices(cards, header)]


def _without_choices(cards: Sequence[SheetCard], header: Header) -> Iterator[Remark]:
    """Among choice cards, such a row may be a total, or a card that is not finished."""
    typed = [it.row for it in cards if not (it.card.choices or it.card.needs_game_master)]
    if typed and header.all(Column.CHOICE) and not header.all(Column.TYPE):
        yield warnings.WITHOUT_CHOICES.at(typed[0], rows=row_numbers(typed))


def _are_initials_of_truths(keys: Sequence[AnswerKey]) -> bool:
    initials = {key.text for key in keys}
    return all(len(it) == 1 and it.isalpha() for it in initials) and (
        {truth_of(initial) for initial in initials} == {True, False}
    )


def _guesses(keys: Sequence[AnswerKey], convention: Convention) -> Iterator[Remark]:
    doubtful = [key for key in keys if key.is_ambiguous]
    if not doubtful:
        return
    as_places = convention.means_place(doubtful[0])
    if not (as_places and convention.asks_for_place):
        message = warnings.READ_AS_PLACE if as_places else warnings.READ_AS_TEXT
        yield message.at(doubtful[0].row, rows=row_numbers(key.row for key in doubtful))


def _aligned_rows(grid: Grid, header: Header, below: list[Row]) -> tuple[list[Row], list[Remark]]:
    """The rows with something in our columns, and a problem for each that has slipped."""
    # Some programs end every row but the header with a separator.
    width = max(header.row.width, min((row.width for row in below), default=0))
    rows, problems = [], []
    for row in below:
        if problem := _slip_in(row, header, too_wide=grid.separator == "," and row.width > width):
            problems.append(problem)
        elif row.cells.keys() & header.columns.keys():
            rows.append(row)
    return rows, problems


def _slip_in(row: Row, header: Header, *, too_wide: bool) -> Remark | None:
    for cell in row.cells.values():
        if cell.holds is CellKind.UNCLOSED_QUOTE:
            return say.UNCLOSED_QUOTE.at(row.number, text=cell.text[1:])
    margin = min(header.row.cells)  # cards are often numbered there
    if too_wide or any(at > margin and at not in header.row.cells for at in row.cells):
        return say.EXTRA_CELLS.at(row.number)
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
