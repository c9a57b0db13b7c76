"""Writes a draft as a workbook that reads back the same. Only a child process imports this."""

import re
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from domain.mayage.pack import Picture
from services.packs.drafts.draft import Draft, DraftCard
from services.packs.sheets import settings
from services.packs.sheets.remarks import Words, verbatim
from services.packs.sheets.text import literal_list, truth_of
from services.packs.sheets.titles import Column
from services.packs.sheets.worlds import DECK_KEYS, usual_name

Cell = str | Picture | None

_TEXT_FORMAT = "@"  # so that what is typed there later stays text too
_PICTURE_PIXELS = 96
_PICTURE_ROW_POINTS = 76
_WIDE, _NARROW = 50, 18  # in characters
_USUAL_WRONG_COLUMNS = 3
_WRAPPED = Alignment(wrap_text=True, vertical="top")
# What XML cannot hold, and an underscore that would be read as the start of such an escape.
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

_CARDS = Words("Cards", "Cartes")
_WRONG = Words("wrong {place}", "faux {place}")
_PICTURE = Words("{of} picture", "image {of}")
_DESCRIPTION = Words("{of} description", "description {of}")
_PERFORM, _TYPED = Words("perform", "à jouer"), Words("text", "texte")


def workbook_of(draft: Draft, pictures: Mapping[str, bytes]) -> bytes:
    language = draft.language or "fr"
    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.freeze_panes = _CARDS.in_language(language), "A2"
    for at, (title, cells) in enumerate(_columns(draft.cards, language).items(), start=1):
        column = sheet.column_dimensions[get_column_letter(at)]
        column.width = _WIDE if title == Column.PROMPT.value else _NARROW
        column.number_format = _TEXT_FORMAT
        _write(sheet, 1, at, title.in_language(language)).font = Font(bold=True)
        for row, cell in enumerate(cells, start=2):
            if isinstance(cell, Picture):
                _place(sheet, row, at, pictures[cell.id])
            elif cell:
                _write(sheet, row, at, cell)
    second = book.create_sheet(settings.SHEET_NAME)
    second.column_dimensions["A"].width = _WIDE
    for row, texts in enumerate(settings.written(language, draft.only_my_cards), start=1):
        for at, text in enumerate(texts, start=1):
            _write(second, row, at, text)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _columns(cards: Sequence[DraftCard], language: str) -> dict[Words, Sequence[Cell]]:
    columns: dict[Words, Sequence[Cell]] = {}

    def add(title: Words, texts: list[str], pictures: list[Picture | None]) -> None:
        columns[title] = texts
        if any(pictures):
            columns[_PICTURE.filled(of=title)] = pictures
            columns[_DESCRIPTION.filled(of=title)] = [it and it.description for it in pictures]

    columns[Column.WORLD.value] = [_world(card.world, language) for card in cards]
    add(Column.PROMPT.value, [it.question for it in cards], [it.picture for it in cards])
    answers = [literal_list(card.answers) for card in cards]
    add(Column.ANSWER.value, answers, [card.answer_picture for card in cards])
    for at in range(max(_USUAL_WRONG_COLUMNS, *(len(card.wrong) for card in cards))):
        choices = [card.wrong[at] if at < len(card.wrong) else None for card in cards]
        add(
            _WRONG.filled(place=verbatim(str(at + 1))),
            [it.text if it else "" for it in choices],
            [it.picture if it else None for it in choices],
        )
    yes = settings.YES.in_language(language)
    return columns | {
        Column.SKILL.value: [card.skill for card in cards],
        Column.LEVEL.value: [str(card.level or "") for card in cards],
        Column.ACCENTS.value: [yes if card.accents_count else "" for card in cards],
        Column.TYPE.value: [_type(card).in_language(language) for card in cards],
    }


def _world(world: str | None, language: str) -> str | None:
    return usual_name(world, language) if world in DECK_KEYS else world


def _type(card: DraftCard) -> Words:
    if card.perform:
        return _PERFORM
    # Without a type, such an answer would make a card with two choices.
    is_a_truth = not card.wrong and truth_of(card.answers[0]) is not None
    return _TYPED if is_a_truth else verbatim("")


def _write(sheet: Any, row: int, column: int, text: str) -> Any:
    cell = sheet.cell(row, column, _TO_ESCAPE.sub(lambda it: f"_x{ord(it[0]):04X}_", text))
    cell.data_type = "s"  # openpyxl would take "=1" for a formula, and "#N/A" for an error
    cell.number_format, cell.alignment = _TEXT_FORMAT, _WRAPPED
    return cell


def _place(sheet: Any, row: int, column: int, content: bytes) -> None:
    image = Image(BytesIO(content))
    scale = _PICTURE_PIXELS / max(image.width, image.height)
    image.width, image.height = (max(1, round(it * scale)) for it in (image.width, image.height))
    sheet.add_image(image, f"{get_column_letter(column)}{row}")
    sheet.row_dimensions[row].height = _PICTURE_ROW_POINTS
