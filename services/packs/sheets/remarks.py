"""What a teacher is told about a sheet, a problem or a warning, in English and in French."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

_LONGEST_QUOTATION = 40
_LONGEST_LIST = 10


class Words(NamedTuple):
    en: str
    fr: str

    def in_language(self, language: str) -> str:
        return self.fr if language == "fr" else self.en

    def filled(self, **values: "Value") -> "Words":
        """A plain string is a cell's text: it is cut short, and put in quotation marks."""
        words = {name: _in_words(value) for name, value in values.items()}
        return Words(
            self.en.format_map({name: value.en for name, value in words.items()}),
            self.fr.format_map({name: value.fr for name, value in words.items()}),
        )


Value = Words | str | int


class Remark(Struct, frozen=True):
    row: int | None  # as the teacher's spreadsheet numbers it; None for the file as a whole
    code: str
    words: Words

    @property
    def message(self) -> str:
        return self.words.en


class Message(NamedTuple):
    """The wording of a remark. It gives the cause, and then the mend."""

    code: str
    en: str
    fr: str

    def at(self, row: int | None, /, **values: Value) -> Remark:
        return Remark(row or None, self.code, Words(self.en, self.fr).filled(**values))


def in_order(remarks: Iterable[Remark]) -> tuple[Remark, ...]:
    return tuple(sorted(remarks, key=lambda remark: remark.row or 0))


def verbatim(text: str) -> Words:
    return Words(text, text)


def listed(values: Sequence[Value]) -> Words:
    words = [_in_words(value) for value in values[:_LONGEST_LIST]]
    more = "…" if len(values) > _LONGEST_LIST else ""
    return Words(*(", ".join(language) + more for language in zip(*words, strict=True)))


def row_numbers(rows: Iterable[int]) -> Words:
    """Such as `2, 5-9`."""
    groups = groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0])
    runs = ([row for _, row in run] for _, run in groups)
    return listed([verbatim(f"{run[0]}-{run[-1]}" if run[1:] else f"{run[0]}") for run in runs])


def _in_words(value: Value) -> Words:
    if isinstance(value, Words):
        return value
    if isinstance(value, int):
        return Words(f"{value:,}", f"{value:,}".replace(",", "\u202f"))
    text = value if len(value) <= _LONGEST_QUOTATION else f"{value[:_LONGEST_QUOTATION]}…"
    return Words(f'"{text}"', f"«\u00a0{text}\u00a0»")
