"""A series: cards that share a wording, written one to a line. See docs/shipped-packs.md.

Each line becomes an ordinary card. So all are equally likely, none comes back before its deck is
used up, and every version of the rules can play them.
"""

from collections.abc import Iterator

from msgspec import Struct

from domain.mayage.pack import Card
from services.packs.descriptions import describe
from services.packs.figures import Figure, FigureKind


class Series(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    level: int
    skill: str
    prompt: str = "{0}"
    figure: FigureKind | None = None
    lines: str

    def cards(self, deck: str, language: str) -> Iterator[Card]:
        for number, (values, answers, wrong) in enumerate(self._rows(), start=1):
            figure = self._figure(values, language)
            yield Card.written(
                key=f"{deck}-{self.name}-{number}",
                prompt=figure.prompt if figure else self.prompt.format(*values),
                answers=answers,
                wrong=wrong,
                skill=self.skill,
                level=self.level,
            )

    def figures(self, language: str) -> Iterator[Figure]:
        return filter(None, (self._figure(values, language) for values, _, _ in self._rows()))

    def _rows(self) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """`values | answers | wrong choices`, where a card to type has no third column."""
        for line in self.lines.splitlines():
            values, answers, *wrong = (column.split("; ") for column in line.split(" | "))
            yield values, answers, wrong[0] if wrong else []

    def _figure(self, values: list[str], language: str) -> Figure | None:
        if self.figure is None:
            return None
        numbers = tuple(map(int, values))
        description = describe(self.figure, numbers, language)
        return Figure(
            kind=self.figure, values=numbers, description=description, question=self.prompt
        )
