"""Worlds and cards, whose words come from the pack that the game has pinned."""

from typing import Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import described, publish_enum, resolver
from api.schema.mayage.figures import CardFigure
from api.schema.mayage.pack_reads import PackReads
from api.schema.mayage.pictures import CardPictures
from domain.mayage.drawing import face_of
from domain.mayage.events import Drawn
from domain.mayage.pack import AnswerKind, Pack
from domain.table.state import Table
from services.packs.shipped import figure_for

publish_enum(
    AnswerKind,
    "How a card is answered.",
    {
        AnswerKind.CHOICE: "With the text of one of its choices.",
        AnswerKind.NUMBER: "With a number, in digits.",
        AnswerKind.TEXT: "With typed words.",
        AnswerKind.PERFORMED: "By speaking, miming or drawing, before a game master.",
    },
)


async def pack_of(info: Info, table: Table) -> Pack:
    return await info.context.scoped(PackReads).pinned_by(table)


@strawberry.type(description="One of the seven worlds.")
class World:
    key: str = described("The same in every pack. Also the key of its space.")
    name: str = described("Its name in this pack.")
    object: str = described("What a player wins there.")

    @classmethod
    def of(cls, key: str, pack: Pack) -> Self:
        world = pack.world(key)
        return cls(key=key, name=world.name, object=world.object)


@strawberry.type(description="A card as it was drawn.")
class Card:
    drawn: strawberry.Private[Drawn]
    pack: strawberry.Private[Pack]
    draw: int = described(
        "Counts the cards drawn in this game, so that a late answer cannot land on the next card."
    )
    key: str = described("Names the card within its pack.")
    deck: str = described("The key of the world whose object is at stake, or `umbrella`.")
    from_deck: str = described("The deck that holds it. It differs from `deck` only in a topic.")
    prompt: str = described("The question, or what to perform.")
    figure: CardFigure | None = described("A drawing, which `prompt` also puts into words.")
    answer_kind: AnswerKind = described("How to answer it.")
    choices: list[str] = described("For a CHOICE card, shuffled at each draw; otherwise empty.")
    solution: str | None = described("For the game master; for all once the card is settled.")
    skill: str | None = described("What it practises.")
    level: int | None = described("1 to 3. Null suits every level.")
    numbers: list[int] | None = described(
        "Those that were drawn for it, if any. Null while the solution is secret."
    )

    @resolver
    def pictures(self, info: Info) -> CardPictures | None:
        """Null if it has none. `prompt` and `choices` also put them into words."""
        return CardPictures.of(
            self.drawn, self.pack, info.context.services.packs.pictures.addresses
        )

    @classmethod
    def of(cls, drawn: Drawn, pack: Pack) -> Self:
        face = face_of(drawn, pack)
        figure = figure_for(face.prompt)
        return cls(
            drawn=drawn,
            pack=pack,
            draw=drawn.draw,
            key=drawn.key,
            deck=drawn.drawn_for,
            from_deck=drawn.deck,
            prompt=face.prompt,
            figure=CardFigure.of(figure) if figure else None,
            answer_kind=face.kind,
            choices=list(face.choices),
            solution=face.solution,
            skill=face.skill,
            level=face.level,
            numbers=list(drawn.numbers or ()) if drawn.shows_solution else None,
        )
