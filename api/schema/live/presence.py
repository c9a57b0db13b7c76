"""Presence, preset phrases, nicknames and offers of a rematch."""

from collections.abc import AsyncGenerator, Hashable
from datetime import datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.accounts.account import Done, DoneResult
from api.schema.common.descriptions import argument, described, publish_enum, resolver, subscription
from api.schema.common.enums import Color, Status
from api.schema.common.guards import signed_in
from api.schema.common.inputs import INVITE_CODE
from api.schema.common.presented import presented
from api.schema.common.refusals import Refusal
from api.schema.play.seats import Presence
from services.live import table_news
from services.live.rematch_news import RematchNews
from services.live.table_news import Phrase, TableNews
from services.runtime.rate_limits import COMMANDS, PHRASES

GAME = argument("The game.")

publish_enum(
    Phrase,
    "All that can be said at a table. A client shows it in its own language.",
    {
        Phrase.HELLO: "Hello!",
        Phrase.GOOD_LUCK: "Good luck!",
        Phrase.WELL_DONE: "Well done!",
        Phrase.OOPS: "Oops!",
        Phrase.THINKING: "I'm thinking…",
        Phrase.THANK_YOU: "Thank you!",
        Phrase.GOOD_GAME: "Good game!",
        Phrase.PLAY_AGAIN: "Shall we play again?",
        Phrase.GOODBYE: "Goodbye!",
    },
)


@strawberry.type(description="A phrase that a seat has said.")
class Said:
    color: Color = described("The seat.")
    phrase: Phrase = described("What it said.")
    at: datetime = described("When.")

    @classmethod
    def of(cls, said: table_news.Said) -> Self:
        return cls(color=said.color, phrase=said.phrase, at=said.at)


@strawberry.type(description="The table that follows a finished game.")
class Rematch:
    game_id: strawberry.ID = described("The new game.")
    status: Status = described("How far it has come. Never ABORTED: it is then no longer given.")
    invite_code: str | None = described(
        "Lets whoever watches the finished game watch this one too. Null if it is public."
    )
    joined: bool = described("Whether the viewer is a member of it.")

    @classmethod
    def of(cls, rematch: RematchNews) -> Self:
        return cls(
            game_id=strawberry.ID(rematch.game_id),
            status=rematch.status,
            invite_code=rematch.invite_code,
            joined=rematch.is_joined,
        )


@strawberry.type(description="What a seat is called.")
class SeatNickname:
    color: Color = described("The seat.")
    nickname: str | None = described("The same as `Seat.nickname`.")


@strawberry.type(description="News from round a table.")
class TableUpdate:
    news: strawberry.Private[TableNews]

    @property
    def identity(self) -> Hashable:
        return self.news

    @resolver
    def presence(self) -> Presence:
        """Who is there now."""
        return Presence.of(self.news.presence)

    @resolver
    def said(self) -> list[Said]:
        """What has been said since the last update."""
        return [Said.of(said) for said in self.news.said]

    @resolver
    def rematch_wanted_by(self) -> list[Color] | None:
        """The seats already taken at this game's rematch. Null if there is none."""
        wanted_by = self.news.rematch_wanted_by
        return None if wanted_by is None else list(wanted_by)

    @resolver
    def rematch(self) -> Rematch | None:
        """This game's rematch, once somebody has asked for it."""
        return Rematch.of(self.news.rematch) if self.news.rematch else None

    @resolver
    def nicknames(self) -> list[SeatNickname]:
        """Of the people's seats, since `nameSeat` makes no event. Empty unless the game is private
        and has not ended, and the viewer is a member.
        """
        return [SeatNickname(color=color, nickname=text) for color, text in self.news.nicknames]

    @classmethod
    def of(cls, news: TableNews) -> Self:
        return cls(news=news)


SayResult = Annotated[
    Said | Refusal, strawberry.union("SayResult", description="The answer to `say`.")
]


@strawberry.type
class PhraseMutations:
    @resolver
    async def say(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, GAME],
        phrase: Annotated[Phrase, argument("What to say.")],
        color: Annotated[Color | None, argument("Which of the viewer's seats says it.")] = None,
    ) -> SayResult:
        """Says a preset phrase to all who follow `tableUpdates`. It is kept for a day, in case
        of a report.
        """
        talk = info.context.services.safety.talk
        said = await signed_in(
            info, PHRASES, lambda player: talk.say(player, game_id, phrase, color)
        )
        return Said.of(said) if isinstance(said, table_news.Said) else Refusal.of(said)


@strawberry.type
class NicknameMutations:
    @resolver
    async def name_seat(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, GAME],
        color: Annotated[Color, argument("The viewer's own seat or, for the host, any person's.")],
        nickname: Annotated[str | None, argument("Up to 20 characters. Null removes it.")] = None,
    ) -> DoneResult:
        """Changes a seat's nickname, in a private game that has not ended. It makes no event:
        members learn of it through `tableUpdates`.
        """
        table_updates = info.context.services.live.table_updates
        refusal = await signed_in(
            info, COMMANDS, lambda player: table_updates.name_seat(player, game_id, color, nickname)
        )
        return Refusal.of(refusal) if refusal else Done()


@strawberry.type
class PresenceSubscriptions:
    @subscription
    async def table_updates(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, GAME],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> AsyncGenerator[TableUpdate, None]:
        """Presence, phrases, nicknames and the rematch: at once, then on any change, also after the
        game has ended. Nothing here can be resumed.
        """
        viewer = await info.context.viewer()
        is_invited = await info.context.is_invited(game_id, invite_code)
        updates = info.context.services.live.table_updates.updates(
            game_id, viewer, is_invited=is_invited
        )
        return presented(updates, TableUpdate.of)
