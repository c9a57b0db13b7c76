"""What a card shows as a drawing. Its prompt says the same in words.

A figure is not stored in the pack, whose hash an older release could then not recompute.
"""

from enum import StrEnum

from msgspec import Struct


class FigureKind(StrEnum):
    CLOCK = "CLOCK"
    EUROS = "EUROS"
    POUNDS = "POUNDS"
    POLYGON = "POLYGON"
    RULER = "RULER"
    PATTERN = "PATTERN"
    FRACTION = "FRACTION"
    DOTS = "DOTS"


class Figure(Struct, frozen=True, kw_only=True):
    kind: FigureKind
    values: tuple[int, ...]
    description: str
    question: str

    @property
    def prompt(self) -> str:
        return f"{self.description} {self.question}"
