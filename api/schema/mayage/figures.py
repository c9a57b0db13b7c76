"""What a client needs to draw a card's figure."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described, publish_enum
from services.packs.figures import Figure, FigureKind

publish_enum(
    FigureKind,
    "What a figure shows, and what its `values` mean. For a kind that you lack, show `prompt`.",
    {
        FigureKind.CLOCK: "A clock with hands: the hour, from 1 to 12, and the minutes.",
        FigureKind.EUROS: "Coins and notes: what each is worth, in cents.",
        FigureKind.POUNDS: "Coins and notes: what each is worth, in pence.",
        FigureKind.POLYGON: "A regular polygon: its sides, and the degrees by which it is turned.",
        FigureKind.RULER: "A strip along a ruler of 12 cm: the marks where it starts and ends.",
        FigureKind.PATTERN: "A row of shapes: 0 is a circle, 1 a square, 2 a triangle, 3 a star.",
        FigureKind.FRACTION: "A bar in equal parts: how many are coloured, and how many there are.",
        FigureKind.DOTS: "An array of dots: its rows and its columns.",
    },
)


@strawberry.type(description="A drawing on a card. Show it with `question`, in place of `prompt`.")
class CardFigure:
    kind: FigureKind = described("What to draw.")
    values: list[int] = described("Their meaning depends on `kind`.")
    description: str = described("The drawing in words, for a screen reader.")
    question: str = described("The card's prompt, without the description.")

    @classmethod
    def of(cls, figure: Figure) -> Self:
        return cls(
            kind=figure.kind,
            values=list(figure.values),
            description=figure.description,
            question=figure.question,
        )
