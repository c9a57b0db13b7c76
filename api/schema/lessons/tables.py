"""A lesson's tables, and the cards that wait there for a teacher."""

from datetime import datetime
from typing import Self

import strawberry

from api.schema.common.descriptions import described, resolver
from api.schema.common.enums import Color
from api.schema.common.pupils import Pupil
from api.schema.play.game import Game
from services.lessons.views import LessonView, TableView


@strawberry.type(description="A seat at a lesson's table.")
class LessonSeat:
    color: Color = described("Which seat it is.")
    pupil: Pupil | None = described("Null for a bot, and once the viewer may not name them.")
    is_bot: bool = described("Whether a bot plays it.")
    awaited: bool = described("Whether the game is waiting for it.")
    online: bool | None = described(
        "For a teacher: whether its pupil's device has `lessonUpdates` open. Null for a bot."
    )

    @classmethod
    def all_of(cls, view: LessonView, shown: TableView) -> list[Self]:
        table = shown.game.table
        awaited = table.waiting_for
        return [
            cls(
                color=seat.color,
                pupil=Pupil.of(pupil, for_teacher=view.teaches) if pupil else None,
                is_bot=seat.is_bot,
                awaited=seat.color in awaited,
                online=view.is_online(seat.pupil) if seat.pupil else None,
            )
            for seat in map(table.seat, table.colors)
            for pupil in [view.pupils.get(seat.pupil or "")]
        ]


@strawberry.type(description="One of a lesson's tables. Each game has a table of its own.")
class LessonTable:
    view: strawberry.Private[LessonView]
    table: strawberry.Private[TableView]

    @resolver
    def number(self) -> int:
        """From 1, in the order in which the tables were dealt."""
        return self.table.number

    @resolver
    def game_id(self) -> strawberry.ID:
        """The id of `game`."""
        return strawberry.ID(self.table.game.game_id)

    @resolver
    def game(self) -> Game:
        """Its game. A device's `lessonUpdates` does not follow the moves: use `gameUpdates`."""
        return Game(view=self.table.game)

    @resolver
    def seats(self) -> list[LessonSeat]:
        """In the order of play."""
        return LessonSeat.all_of(self.view, self.table)

    @resolver
    def waiting_since(self) -> datetime | None:
        """When the turn or the card began, or play last resumed. Null if paused or ended."""
        return self.table.waiting_since


@strawberry.type(description="A card that a teacher must see performed, and then `judge`.")
class CardToPerform:
    table: int = described("The number of its table.")
    game_id: strawberry.ID = described("The id of `game`.")
    game: Game = described("The game, whose `state` has the card.")
    seats: list[LessonSeat] = described("Those of the pupils who perform it.")
    since: datetime = described("When it was drawn, or play last resumed.")

    @classmethod
    def all_of(cls, view: LessonView) -> list[Self]:
        """Oldest first. A paused game takes no verdict."""
        cards = [
            cls(
                table=shown.number,
                game_id=strawberry.ID(shown.game.game_id),
                game=Game(view=shown.game),
                seats=[it for it in LessonSeat.all_of(view, shown) if it.color in performers],
                since=shown.waiting_since,
            )
            for shown in view.tables
            if (performers := shown.performers) and shown.waiting_since
        ]
        return sorted(cards, key=lambda card: card.since)
