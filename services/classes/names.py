"""C3: parts a full name into first and last, and keeps no more of the last than is needed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from services.classes.given_names import COMPOUND_ENDS, COMPOUND_STARTS, FIRST_NAMES, PARTICLES
from services.packs.sheets.text import words

_NUMBER = re.compile(r"\d{1,3}")


class FullName(NamedTuple):
    first: str
    last: str = ""


def split_names(texts: Sequence[str], last_name_first: bool | None = None) -> list[FullName]:
    """A list keeps to one order, which is guessed unless it is given."""
    if last_name_first is None:
        parts = [text.split() for text in texts if is_ambiguous(text)]
        last_name_first = ends_with_first_names(parts, default=False)
    return [_marked(text) or _in_order(text.split(), last_name_first) for text in texts]


def is_ambiguous(text: str) -> bool:
    """Whether only its order says which part is the first name."""
    return _marked(text) is None


def ends_with_first_names(names: Iterable[Sequence[str]], *, default: bool) -> bool:
    lead = sum(_is_known(parts[-1]) - _is_known(parts[0]) for parts in names)
    return lead > 0 if lead else default


def is_in_capitals(word: str) -> bool:
    """DUPONT and McDONALD are. An initial is not."""
    letters = [sign for sign in word if sign.isalpha()]
    return len(letters) > 1 and all(map(str.isupper, letters[-3:]))


def shortened(new: Sequence[FullName], existing: Sequence[str] = ()) -> list[str]:
    """The name to keep for each. Two are equal only if nothing tells them apart."""
    return [_shortened(name, [*new[:at], *new[at + 1 :]], existing) for at, name in enumerate(new)]


def repeated(names: Sequence[str], existing: Sequence[str] = ()) -> list[bool]:
    """C2: whether each is also another pupil's. A full stop tells no two children apart."""
    everybody = [name.casefold().removesuffix(".") for name in (*existing, *names)]
    return [everybody.count(name) > 1 for name in everybody[len(existing) :]]


def _marked(text: str) -> FullName | None:
    """For one word, `Dupont, Léa`, `DUPONT Léa` and `Léa D.`"""
    last, comma, first = text.partition(",")
    if comma and first.strip():
        return FullName(first.partition(",")[0].strip(), last.strip())
    parts = last.split()
    if len(parts) < 2:
        return FullName("".join(parts))
    in_last = [is_in_capitals(part) or _fold(part) in PARTICLES for part in parts]
    if any(map(is_in_capitals, parts)) and not all(in_last):
        first = " ".join(part for part, is_last in zip(parts, in_last, strict=True) if not is_last)
        last = " ".join(part for part, is_last in zip(parts, in_last, strict=True) if is_last)
        return FullName(first, last)
    if len(parts) == 2 and (parts[1].endswith(".") or _NUMBER.fullmatch(parts[1])):
        return FullName(*parts)
    return None


def _in_order(parts: Sequence[str], last_name_first: bool) -> FullName:
    parts = [part.rstrip(",") for part in parts]
    is_compound = _is_compound(parts[-2:] if last_name_first else parts[:2])
    length = 2 if is_compound else 1
    if last_name_first:
        return FullName(" ".join(parts[-length:]), " ".join(parts[:-length]))
    return FullName(" ".join(parts[:length]), " ".join(parts[length:]))


def _is_compound(pair: Sequence[str]) -> bool:
    return _fold(pair[0]) in COMPOUND_STARTS and _fold(pair[-1]) in COMPOUND_ENDS


def _is_known(part: str) -> bool:
    return not FIRST_NAMES.isdisjoint(words(part))


def _shortened(name: FullName, others: Iterable[FullName], existing: Iterable[str]) -> str:
    if _NUMBER.fullmatch(name.last):  # "Pupil 12" has no last name to hide
        return f"{name.first} {name.last}"
    first, last = _fold(name.first), name.last.removesuffix(".")
    rivals = [other.last for other in others if _fold(other.first) == first]
    rivals += [
        each[len(first) + 1 :] for each in existing if f"{_fold(each)} ".startswith(f"{first} ")
    ]
    if not (rivals and last):
        return name.first
    length = 1 + max(_letters_in_common(last, rival) for rival in rivals)
    while length < len(last) and not last[length - 1].isalnum():
        length += 1
    kept = last[:length].title() if is_in_capitals(last) else last[:length]
    return f"{name.first} {kept}{'' if last[:length] == name.last else '.'}"


def _letters_in_common(one: str, other: str) -> int:
    pairs = list(zip(_fold(one), _fold(other), strict=False))
    return next((at for at, (left, right) in enumerate(pairs) if left != right), len(pairs))


def _fold(text: str) -> str:
    """Without case or accents, and of the same length."""
    return "".join(unicodedata.normalize("NFD", sign)[0].lower()[0] for sign in text)
