"""Which choice an answer names: by its letter, its number or its text.

Among the choices 3, 4 and 2, the answer `2` could be the second or the third. The column's title
settles that, or else the sheet's other rows if they all agree. Otherwise the row is refused.
"""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from string import ascii_uppercase
from typing import Self

from msgspec import Struct

from domain.mayage.spelling import number_in
from services.packs.sheets.columns import Header
from services.packs.sheets.grid import Row
from services.packs.sheets.messages import rows as say
from services.packs.sheets.remarks import Remark, listed, verbatim
from services.packs.sheets.text import look, loose_look, truth_of
from services.packs.sheets.titles import Column, place_of

_LABEL = "[a-l]|[0-9]{1,2}"
_PLACE = re.compile(rf"\(?({_LABEL})(?:[).]|[.,]0)?")
_NAMED_PLACE = re.compile(rf"(?:choi(?:ce|x)|option|answer|r[ée]ponse|proposition) ?({_LABEL})")
_PLACE_AND_TEXT = re.compile(rf"\(?({_LABEL}) ?[).:-] ?(.+)")
_PLACES = re.compile(rf"(?:{_LABEL})(?:(?: ?[,;.|/&+] ?| | and | et )(?:{_LABEL}))+")


class Way(Enum):
    LETTER = auto()
    NUMBER = auto()
    TEXT = auto()


class AnswerKey(Struct, frozen=True):
    """A row's answer and choices, and the places that the answer could name."""

    row: int
    text: str
    choices: dict[int, str]  # by place, from 1
    way: Way | None  # how it would name a place, if it looks like one
    by_place: int | None
    by_text: int | None

    @classmethod
    def of(cls, row: Row, header: Header) -> Self:
        answers = (row.cells[at].text for at in header.all(Column.ANSWER) if at in row.cells)
        text, choices = ", ".join(answers), choices_in(row, header)
        way = place = None
        if label := _PLACE.fullmatch(text.lower()):
            way, place = Way.NUMBER if label[1].isdigit() else Way.LETTER, place_of(label[1])
        by_place = place if place in choices else None
        return cls(row.number, text, choices, way, by_place, _spelt_out(text, choices))

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.by_place and self.by_text and self.by_place != self.by_text)

    @property
    def only_way(self) -> Way | None:
        if self.by_place and self.by_text:
            return None
        return self.way if self.by_place else Way.TEXT if self.by_text else None


class Convention(Struct, frozen=True):
    """How a sheet names its right choices."""

    asks_for_place: bool
    ways: frozenset[Way]  # seen on the rows that can be read in only one way

    @classmethod
    def of(cls, header: Header, keys: Iterable[AnswerKey]) -> Self:
        ways = frozenset(way for key in keys if (way := key.only_way))
        return cls(header.answer_title.asks_for_place, ways)

    def right_place(self, key: AnswerKey) -> int | Remark:
        if len(key.choices) == 1:
            return say.ONE_CHOICE.at(key.row, text=next(iter(key.choices.values())))
        if key.by_place is None:
            is_a_missing_place = key.way is Way.NUMBER and self.means_place(key)
            return _no_such_choice(key) if is_a_missing_place or not key.by_text else key.by_text
        if key.by_place == key.by_text or self.means_place(key):
            return key.by_place
        if key.by_text and self.ways == {Way.TEXT}:
            return key.by_text
        # Where other rows give the text, `4` among numbers may be an answer that was left out.
        is_among_numbers = any(number_in(choice) is not None for choice in key.choices.values())
        if not key.by_text and not (key.way is Way.NUMBER and is_among_numbers):
            return key.by_place
        ways = [
            say.WAY_TO_NAME.filled(letter=verbatim(letter), choice=key.choices[place])
            for place, letter in enumerate(ascii_uppercase, start=1)
            if place in key.choices
        ]
        choice = key.choices[key.by_place]
        return say.PLACE_OR_TEXT.at(key.row, text=key.text, choice=choice, ways=listed(ways))

    def means_place(self, key: AnswerKey) -> bool:
        if Way.TEXT in self.ways or key.way is None:
            return False
        return self.asks_for_place or key.way in self.ways

    def seems_to_name_a_choice(self, key: AnswerKey) -> bool:
        """For a row without choices, whose answer is otherwise one to type."""
        label = _PLACE.fullmatch(key.text.lower())
        is_small = label is not None and (place_of(label[1]) or 0) in range(1, 7)
        return is_small and (self.asks_for_place or key.way in self.ways or key.way is Way.LETTER)


def choices_in(row: Row, header: Header) -> dict[int, str]:
    columns = header.all(Column.CHOICE)
    if len(columns) == 1 and columns[0] in row.cells:
        entries = (entry.strip() for entry in row.cells[columns[0]].text.split("|"))
        return {place: entry for place, entry in enumerate(entries, start=1) if entry}
    return {
        header.titles[at].place or place: row.cells[at].text
        for place, at in enumerate(columns, start=1)
        if at in row.cells
    }


def _spelt_out(text: str, choices: Mapping[int, str]) -> int | None:
    """The choice that is named by its text, as `choice B`, or by both its letter and its text."""
    for form in (str, look, loose_look, truth_of):
        if (wanted := form(text)) is None:
            continue
        alike = [place for place, choice in choices.items() if form(choice) == wanted]
        if len(alike) == 1 or (alike and form is str):
            return alike[0]
    if (named := _NAMED_PLACE.fullmatch(text.lower())) and place_of(named[1]) in choices:
        return place_of(named[1])
    if number_in(text) is None and (both := _PLACE_AND_TEXT.fullmatch(text.lower())):
        place = place_of(both[1]) or 0
        if place in choices and loose_look(choices[place]) == loose_look(both[2]):
            return place
    return None


def _no_such_choice(key: AnswerKey) -> Remark:
    if key.text == "0":
        return say.COUNTED_FROM_ZERO.at(key.row)
    if _PLACES.fullmatch(key.text.lower()):
        labels = re.findall(rf"\b(?:{_LABEL})\b", key.text.lower())
        if all(place_of(label) in key.choices for label in labels):
            return say.SEVERAL_RIGHT.at(key.row, text=key.text)
    return say.NO_SUCH_CHOICE.at(key.row, text=key.text, choices=listed([*key.choices.values()]))
