"""When two ways of writing an answer are the same to a kind teacher (M17).

Every version of the rules judges with this, so it never changes.
"""

import re
import unicodedata
from decimal import Decimal

_SAME_LETTERS = str.maketrans(
    {"œ": "oe", "æ": "ae"}
    | dict.fromkeys("\u2018\u2019\u201b\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")  # invisible
)
_SPACE_BY_A_MARK = re.compile(r" ?([^\w \u0300-\u036f]) ?")  # a sign, but not an accent
_SPACE_BY_A_UNIT = re.compile("(?<=[0-9]) (?=[a-z])|(?<=[a-z]) (?=[0-9])")
_ENGLISH_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_NUMBER = re.compile(r"[+-]?([0-9]+|[0-9]{1,3}( [0-9]{3})+|(?=[.,][0-9]))([.,][0-9]*)?")


def plain(text: str, *, accents_count: bool) -> str:
    """The text without all that never matters."""
    text = unicodedata.normalize("NFD", text.casefold().translate(_SAME_LETTERS))
    if not accents_count:
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return _SPACE_BY_A_UNIT.sub("", _SPACE_BY_A_MARK.sub(r"\1", " ".join(text.split())))


def number_in(text: str) -> Decimal | None:
    """Reads `7`, `07`, `7,0`, `7.0` and `1 000`, but not the list `2, 3`."""
    text = " ".join(text.translate(_SAME_LETTERS).split())
    return Decimal(text.replace(" ", "").replace(",", ".")) if _NUMBER.fullmatch(text) else None


def same_answer(one: str, other: str, *, accents_count: bool, language: str = "fr") -> bool:
    if language == "en":
        one, other = _without_thousands_commas(one), _without_thousands_commas(other)
    one, other = plain(one, accents_count=accents_count), plain(other, accents_count=accents_count)
    if (number := number_in(one)) is not None:
        return number == number_in(other)
    return one == other


def _without_thousands_commas(text: str) -> str:
    return text.replace(",", "") if _ENGLISH_THOUSANDS.fullmatch(text.strip()) else text
