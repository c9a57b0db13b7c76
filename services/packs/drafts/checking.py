"""Checks a draft as a sheet is checked. A card's number, from 1, stands for its row.

No spreadsheet has touched its text, so `1/2`, `=1` and `a|b` mean only themselves.
"""

from collections.abc import Iterator, Sequence

from msgspec import DecodeError, json
from msgspec.structs import replace

from domain.mayage.pack import LEVELS, MAX_ANSWER_LENGTH, ChoicePicture, Picture
from services.packs.drafts.draft import Draft, DraftCard, DraftChoice
from services.packs.sheets import vocabulary
from services.packs.sheets.checks import CardChecks
from services.packs.sheets.grid import SheetCell
from services.packs.sheets.limits import (
    MAX_CARDS,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_LITERAL_LIST_LENGTH,
    MAX_NAME_LENGTH,
    MAX_PICTURES,
    MAX_PROBLEMS,
    MAX_PROMPT_LENGTH,
)
from services.packs.sheets.messages import drafts as say
from services.packs.sheets.messages import files, rows
from services.packs.sheets.placing import surplus_worlds
from services.packs.sheets.remarks import Remark, verbatim
from services.packs.sheets.sheet import OWN_KEY_PREFIX, Settings, Sheet, SheetCard, Unreadable
from services.packs.sheets.text import literal_list
from services.packs.sheets.titles import Column

MAX_PICTURES_KEPT = 2 * MAX_PICTURES  # a draft that has too many can still be mended


def read_draft(data: bytes) -> Sheet:
    """Never raises. It can take a second: keep it off the event loop."""
    try:
        draft = json.decode(data, type=Draft)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        return Sheet.refused([say.INVALID_DRAFT.at(None, cause=verbatim(str(error)))])
    try:
        sheet = Sheet(_cards(draft.cards), ())
    except Unreadable as refusal:
        sheet = Sheet.refused(refusal.problems)
    ids = dict.fromkeys(it.id for card in draft.cards[:MAX_CARDS] for it in _pictures(card) if it)
    return replace(
        sheet,
        settings=Settings(draft.language, draft.only_my_cards, draft.name),
        named_pictures=frozenset(list(ids)[:MAX_PICTURES_KEPT]),
    )


def _pictures(card: DraftCard) -> list[Picture | None]:
    return [card.picture, card.answer_picture, *(choice.picture for choice in card.wrong)]


def _cards(drafted: Sequence[DraftCard]) -> tuple[SheetCard, ...]:
    if not drafted:
        raise Unreadable(say.NO_CARDS.at(None))
    if len(drafted) > MAX_CARDS:
        raise Unreadable(files.TOO_MANY_CARDS.at(MAX_CARDS + 1, most=MAX_CARDS))
    # So that its sheet, with a header and settings, can be read back.
    if sum(map(_cells, drafted)) > MAX_CELLS - MAX_COLUMNS:
        raise Unreadable(say.TOO_MANY_TEXTS.at(None, most=MAX_CELLS - MAX_COLUMNS))
    cards: list[SheetCard] = []
    problems: list[Remark] = []
    worlds = {number: _tidied(card.world) for number, card in enumerate(drafted, start=1)}
    for number, card in enumerate(drafted, start=1):
        reader = _DraftCardReader(number)
        if read := reader.read(card, worlds[number]):
            cards.append(read)
        problems += reader.problems
        if len(problems) > MAX_PROBLEMS:
            break
    if problems := [*problems, *_misplaced(worlds)]:
        raise Unreadable(*problems)
    return tuple(cards)


def _misplaced(worlds: dict[int, str]) -> Iterator[Remark]:
    if named := {number: world[:MAX_NAME_LENGTH] for number, world in worlds.items() if world}:
        yield from (say.NO_WORLD.at(number) for number in worlds if number not in named)
        yield from surplus_worlds(named)


class _DraftCardReader(CardChecks):
    def read(self, draft: DraftCard, world: str) -> SheetCard | None:
        question, skill = _tidied(draft.question), _tidied(draft.skill)
        self.fits(Column.WORLD, world, MAX_NAME_LENGTH)
        self.fits(Column.PROMPT, question, MAX_PROMPT_LENGTH)
        self.fits(Column.SKILL, skill, MAX_NAME_LENGTH)
        first, *others = [text for answer in draft.answers if (text := _tidied(answer))] or [""]
        right = [DraftChoice(first, draft.answer_picture), *map(DraftChoice, others)]
        answers = list(dict.fromkeys(self._entries(Column.ANSWER, right)))
        wrong = self._entries(Column.WRONG, draft.wrong)
        self.fits(Column.ANSWER, literal_list(answers), MAX_LITERAL_LIST_LENGTH)
        if draft.level not in (None, *LEVELS):
            expected = vocabulary.LEVEL.expected
            self.spoil(rows.UNKNOWN_VALUE, Column.LEVEL, str(draft.level), expected=expected)
        if not question:
            self.report(say.NO_PROMPT)
        if not (answers or draft.perform or Column.ANSWER in self.spoiled):
            self.report(say.NO_ANSWER)
        if draft.perform and wrong:
            self.report(say.PERFORMED_WITH_CHOICES)
        card = self.checked(
            key=f"{OWN_KEY_PREFIX}{self.row}",
            prompt=question,
            picture=_described(draft.picture),
            answers=answers,
            wrong=wrong,
            performed=draft.perform,
            skill=skill,
            level=draft.level,
            accents_count=draft.accents_count,
        )
        return SheetCard(self.row, world or None, card, former_key=draft.key) if card else None

    def _entries(self, column: Column, choices: Sequence[DraftChoice]) -> list[str]:
        entries = []
        for choice in choices:
            caption = text = _tidied(choice.text)
            if picture := _described(choice.picture, caption):
                text = caption or picture.description
                self.choice_pictures.append(ChoicePicture(text, picture, bool(caption)))
            if picture and not text:
                self.spoiled.add(column)  # its missing description is what is reported
            elif text and (not caption or self.fits(column, text, MAX_ANSWER_LENGTH)):
                entries.append(text)
        return entries if self.are_few(column, entries) else []


def _described(picture: Picture | None, otherwise: str = "") -> Picture | None:
    return picture and Picture(picture.id, _tidied(picture.description) or otherwise)


def _tidied(text: str | None) -> str:
    return SheetCell(text).tidied.text if text else ""


def _cells(card: DraftCard) -> int:
    own = (card.world, card.question, card.picture, card.answers, card.answer_picture, card.skill)
    options = (card.level, card.accents_count, card.perform or not card.wrong)
    return sum(map(bool, (*own, *options))) + sum(1 + bool(it.picture) for it in card.wrong)
