"""Whether a typed answer is right, from version 2 of the rules on (M17).

It forgives what a keyboard adds or changes, unless that is what the card asks about.
"""

import re
from decimal import Decimal

from domain.mayage.pack import Card
from domain.mayage.spelling import plain, same_answer

_SAME_SIGNS = str.maketrans(
    {"×": "x", "*": "x", "÷": "/", "—": "-", "…": "...", "º": "°", "˚": "°"}
    | {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4"}
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("\ufe0e\ufe0f\u200e\u200f", "")  # invisible
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full width
)
_UNIT_POWER = re.compile("(?<=m)[²³]")
_MARKS = " .!?,;\"'"
_STOP_AFTER_A_WORD = re.compile(r"(?<=[^\W\d])\.(?= )")  # two spaces become ". " on a tablet
_TIME = re.compile(r"0?([0-9]{1,2})[:h]([0-9]{2})")
_DIGITS = r"-?[0-9]+(?: [0-9]{3})*(?:[.,][0-9]+)?"
_QUANTITY = re.compile(rf"(?P<before>[$£€]?)(?P<number>{_DIGITS})(?P<after>[^0-9]*[23]?)")
_UNIT_NAMES = {"euro": "€", "euros": "€", "dollar": "$", "dollars": "$"}
_HARD_TO_TYPE = ("€", "$", "£", "%", "°")

_ABOUT_PUNCTUATION = re.compile(
    r"\b(p[ou]nctu\w+|points?|virgules?|guillemets?|full stops?|periods?|commas?|marks?)\b"
)
_ABOUT_CAPITALS = re.compile(r"\b(majuscules?|capital letters?|upper ?-?case|capitali[sz]e)\b")


def is_accepted(card: Card, text: str, language: str) -> bool:
    return any(_matches(card, answer, text, language) for answer in card.answers)


def _matches(card: Card, answer: str, text: str, language: str) -> bool:
    answer, text = _with_usual_signs(answer), _with_usual_signs(text)
    if _tests_capitals(card, answer) and _capitals(answer) != _capitals(text):
        return False

    def same(one: str, other: str) -> bool:
        return same_answer(one, other, accents_count=card.accents_count, language=language)

    if same(answer, text):
        return True
    if _tests_punctuation(card, answer):
        return False
    answer, text = _without_marks(answer), _without_marks(text)
    return same(answer, text) or _same_time(answer, text) or _same_quantity(answer, text, language)


def _tests_punctuation(card: Card, answer: str) -> bool:
    bare = _without_marks(answer)
    return not bare or (bare != answer and bool(_ABOUT_PUNCTUATION.search(card.prompt.lower())))


def _tests_capitals(card: Card, answer: str) -> bool:
    return any(_capitals(answer)) and bool(_ABOUT_CAPITALS.search(card.prompt.lower()))


def _capitals(text: str) -> list[bool]:
    return [letter.isupper() for letter in text if letter.isalpha()]


def _with_usual_signs(text: str) -> str:
    text = " ".join(text.translate(_SAME_SIGNS).split())
    return _UNIT_POWER.sub(lambda power: "2" if power[0] == "²" else "3", text)


def _without_marks(text: str) -> str:
    """A mark at the start stays, unless it is a quotation mark: `.5` is not `5`."""
    return _STOP_AFTER_A_WORD.sub("", text).rstrip(_MARKS).lstrip('" ')


def _same_time(answer: str, text: str) -> bool:
    wanted, given = (_TIME.fullmatch(plain(it, accents_count=True)) for it in (answer, text))
    return bool(wanted and given and wanted.groups() == given.groups())


def _same_quantity(answer: str, text: str, language: str) -> bool:
    """`2,5 €` is `2,50 €`. So is `2,50`, as a child may not find the sign on the keyboard."""
    wanted, given = _quantity(answer, language), _quantity(text, language)
    if not (wanted and given and wanted[0] == given[0]):
        return False
    return wanted[1] == given[1] or (not given[1] and wanted[1] in _HARD_TO_TYPE)


def _quantity(text: str, language: str) -> tuple[Decimal, str] | None:
    text = plain(text, accents_count=True)
    if language == "en":
        text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", text)
    found = _QUANTITY.fullmatch(text)
    if found is None:
        return None
    unit = found["before"] + _UNIT_NAMES.get(found["after"], found["after"])
    return Decimal(found["number"].replace(" ", "").replace(",", ".")), unit
