"""The seats of a game, and who is there."""

from collections.abc import Awaitable
from typing import Self

import strawberry
from strawberry.dataloader import DataLoader

from api.context import Info
from api.schema.common.descriptions import described, loaded, resolver
from api.schema.common.enums import BotLevel, Color, Status
from api.schema.common.players import Player
from api.schema.common.pupils import Pupil
from api.schema.leaderboards.standings import RatingChange
from domain.table import state
from domain.table.outcome import ran_out_of_time
from infra.stores import classes
from infra.stores.players import Profile
from services.lessons.organizer import SeatRequest
from services.live import table_news
from services.play.views import GameView
from services.wiring import Services


def _seated_pupils(services: Services) -> DataLoader[SeatRequest, classes.Pupil | None]:
    return DataLoader(services.lessons.organizer.seated_pupils)


@strawberry.type(description="A place at the table.")
class Seat:
    seat: strawberry.Private[state.Seat]
    view: strawberry.Private[GameView]
    color: Color = described("Which seat it is.")
    bot_level: BotLevel | None = described("Set if one of the server's bots plays it.")
    resigned: bool = described("Whether its player left after the start.")
    rank: int | None = described(
        "Set once the game is finished. One more than the number of seats that did better."
    )

    @classmethod
    def of(cls, seat: state.Seat, view: GameView) -> Self:
        return cls(
            seat=seat,
            view=view,
            color=seat.color,
            bot_level=seat.bot_level,
            resigned=seat.color in view.table.resigned,
            rank=view.table.ranks.get(seat.color),
        )

    @loaded(Player)
    def player(self, info: Info) -> Awaitable[Profile]:
        """Who sits there."""
        return info.context.loaders.profiles.load(self.seat.player)

    @resolver
    def ran_out_of_time(self) -> bool:
        """Whether it is `resigned` for missing three turns in a row, rather than by choice."""
        return ran_out_of_time(self.view.table, self.color)

    @loaded(str | None)
    def nickname(self, info: Info) -> Awaitable[str | None] | None:
        """Typed by its player or the host, in a private game. Shown to members only, while it is
        kept. In a private tournament it is the entrant's. In a lesson it is null: see `pupil`.
        """
        table = self.view.table
        if table.organizer and not (table.is_public or self.seat.bot_level):
            organizer = info.context.services.play.organizers.of(table.organizer.kind)
            return organizer.nickname_of(
                table.organizer.id, self.seat.player, lambda: self.view.member
            )
        kept = self.view.nickname_of(self.seat)
        return info.context.loaders.typed_texts.load(kept) if kept else None

    @resolver
    async def pupil(self, info: Info) -> Pupil | None:
        """In a lesson, the pupil who plays it. Shown to the class's teachers, and to the table's
        devices until five minutes after the lesson's end. Null once the pupil is erased.
        """
        table = self.view.table
        if table.organizer is None or self.seat.pupil is None:
            return None
        member = self.view.member  # which keeps the response from being shared
        request = SeatRequest(table.organizer.id, self.seat.pupil, member)
        pupil = await info.context.scoped(_seated_pupils).load(request)
        return Pupil.of(pupil, for_teacher=member == table.host) if pupil else None

    @resolver
    async def rating_change(self, info: Info) -> RatingChange | None:
        """What the finished game did to its player's all-time rating. Null if it did not count."""
        if not (self.view.table.terms.rated and self.view.table.status is Status.FINISHED):
            return None
        change = await info.context.rating_changes.load((self.view.game_id, self.seat.player))
        return RatingChange.of(change) if change else None


@strawberry.type(description="Who has `gameUpdates` open on a game. It is not in the log.")
class Presence:
    connected: list[Color] = described("The seats whose players are there. A bot always is.")
    host_connected: bool = described("Whether the host is there.")
    watchers: int = described("How many who are no members are there.")

    @classmethod
    def of(cls, present: table_news.Presence) -> Self:
        return cls(
            connected=list(present.connected),
            host_connected=present.host_is_connected,
            watchers=present.watchers,
        )
