"""Text without the accidents of typing, pasting and saving."""

import re
import unicodedata
from collections.abc import Iterable

from domain.mayage.spelling import number_in, plain

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CONTROL = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"  # all but those that are spaces
_INVISIBLE = "\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_NOT_TEXT = re.compile(f"[{_CONTROL}{_INVISIBLE}\ud800-\udfff]")
_OPPOSITES = {"true": "false", "false": "true", "vrai": "faux", "faux": "vrai"}
_TRUTHS = dict.fromkeys(("true", "vrai", "t", "v", "yes", "oui"), True) | dict.fromkeys(
    ("false", "faux", "f", "no", "non"), False
)


def tidy(text: str) -> str:
    """One line that is safe to print and to store, the same however it was encoded."""
    text = _NOT_TEXT.sub("", _COLOUR_CODE.sub("", text)).replace("’", "'")
    return " ".join(unicodedata.normalize("NFC", text).split())


def literal_list(entries: Iterable[str]) -> str:
    return " | ".join(entry.replace("|", r"\|") for entry in entries)


def literal_entries(text: str) -> list[str]:
    """Undoes `literal_list`."""
    return [part.replace(r"\|", "|") for part in re.split(r"(?<!\\)\|", text)]


def words(text: str) -> tuple[str, ...]:
    """What a name is recognised by: no case, no accents, no punctuation."""
    text = plain(unicodedata.normalize("NFKC", text), accents_count=False)
    return tuple(re.findall(r"[^\W\d_]+|\d+", text))


def look(choice: str) -> object:
    """Equal for choices that a child could not tell apart. Accents and capitals count."""
    if (number := number_in(choice)) is not None:
        return number
    return plain(choice, accents_count=True), "".join(filter(str.isupper, choice))


def loose_look(choice: str) -> str:
    return plain(choice, accents_count=False).removesuffix(".")


def truth_of(text: str) -> bool | None:
    return _TRUTHS.get(text.lower())


def opposite_of(text: str) -> str | None:
    """`FAUX` for `VRAI`, and `False` for `True`."""
    if (opposite := _OPPOSITES.get(text.lower())) is None or text.islower():
        return opposite
    return opposite.upper() if text.isupper() else opposite.title()
