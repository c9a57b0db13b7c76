"""A game of Mayage as the viewer may see it."""

from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, publish_enum, resolver
from api.schema.common.enums import Color, Phase
from api.schema.mayage.cards import Card, World, pack_of
from api.schema.mayage.playable import PlayableCard
from domain.mayage.board import SpaceKind
from domain.mayage.journey import Journey
from domain.mayage.rules import legal_walks
from domain.table.state import Table

publish_enum(
    SpaceKind,
    "What stopping on a space does.",
    {
        SpaceKind.START: "Nothing. Everybody begins here.",
        SpaceKind.PLAIN: "Nothing.",
        SpaceKind.RED: "It draws an umbrella card for all, and gives another roll.",
        SpaceKind.WORLD: "It draws a challenge, unless the world's object is already won.",
    },
)


@strawberry.type(description="A place on the board.")
class Space:
    key: str = described("Names it within the board.")
    kind: SpaceKind = described("What stopping on it does.")
    neighbors: list[str] = described("The keys of the spaces one step away.")
    world: World | None = described("For a WORLD space.")
    x: float = described("From 0 at the left to 100.")
    y: float = described("From 0 at the top to 100.")


@strawberry.type(description="A seat's piece, and what it carries.")
class Explorer:
    color: Color = described("Its seat.")
    space: str = described("The key of the space where it stands.")
    suitcase: list[World] = described("The worlds whose objects are in the suitcase.")
    umbrellas: int = described("How many it may spend.")
    has_final_object: bool = described("Whether it has won the eighth object, and the game.")


@strawberry.type(description="A legal walk for the die that was rolled.")
class Walk:
    destination: str = described("The key of the space where it ends.")
    use_umbrella: bool = described("Whether it spends an umbrella for two more steps.")
    steps: list[str] = described("The spaces entered, in order.")


@strawberry.type(description="The board of a game of Mayage.")
class MayageState:
    table: strawberry.Private[Table]
    journey: strawberry.Private[Journey]

    @classmethod
    def of(cls, table: Table) -> Self:
        assert isinstance(table.play, Journey)
        return cls(table=table, journey=table.play)

    @resolver
    def phase(self) -> Phase:
        """ROLL, WALK, CHALLENGE, ACTIVITY or OVER."""
        return "OVER" if self.journey.over else self.journey.phase

    @resolver
    def turn(self) -> Color | None:
        """The seat in turn. Null once the game has ended."""
        return None if self.journey.over else self.journey.turns.current

    @resolver
    def starter(self) -> Color:
        """The seat that won the opening roll, and from which rounds are counted."""
        return self.journey.turns.starter

    @resolver
    async def spaces(self, info: Info) -> list[Space]:
        """The board. It never changes during a game."""
        pack = await pack_of(info, self.table)
        return [
            Space(
                key=key,
                kind=space.kind,
                neighbors=list(space.neighbors),
                world=World.of(key, pack) if space.kind is SpaceKind.WORLD else None,
                x=space.x,
                y=space.y,
            )
            for key, space in self.journey.board.items()
        ]

    @resolver
    async def explorers(self, info: Info) -> list[Explorer]:
        """One for each seat, in the order of play."""
        pack = await pack_of(info, self.table)
        return [
            Explorer(
                color=color,
                space=explorer.space,
                suitcase=[World.of(key, pack) for key in explorer.suitcase],
                umbrellas=explorer.umbrellas,
                has_final_object=color in self.journey.final_object,
            )
            for color, explorer in self.journey.explorers.items()
        ]

    @resolver
    def die(self) -> int | None:
        """The roll that is waiting to be walked."""
        return None if self.journey.over else self.journey.die

    @resolver
    def walks(self) -> list[Walk]:
        """In the WALK phase, one legal walk for each destination, with and without an umbrella;
        otherwise empty.
        """
        return [
            Walk(destination=walk.destination, use_umbrella=walk.use_umbrella, steps=list(steps))
            for walk, steps in legal_walks(self.journey).items()
        ]

    @resolver
    async def card(self, info: Info) -> Card | None:
        """The challenge or activity in play."""
        if self.journey.over or self.journey.card is None:
            return None
        return Card.of(self.journey.card, await pack_of(info, self.table))

    @resolver
    async def playable_cards(
        self,
        info: Info,
        color: Annotated[
            Color | None,
            argument("Gives those of a seat's challenges, for a lesson."),
        ] = None,
    ) -> list[PlayableCard] | None:
        """In the pack's order, for checking the draws. Null while the seed is secret, and in a
        lesson's review for all but a teacher.
        """
        if self.table.seed is None or (self.table.is_in_lesson and self.table.pupils is None):
            return None
        return PlayableCard.all_of(self.table, await pack_of(info, self.table), color)

    @resolver
    def umbrella_supply(self) -> int:
        """How many umbrellas nobody holds."""
        return self.journey.umbrella_supply

    @resolver
    def last_round(self) -> bool:
        """Whether somebody still playing holds all seven objects."""
        return self.journey.is_last_round
