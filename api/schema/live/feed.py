"""The feed of games, as they start and end."""

from collections.abc import AsyncGenerator, Hashable
from datetime import datetime
from enum import Enum
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import (
    argument,
    described,
    publish_enum,
    resolver,
    subscription,
)
from api.schema.common.pages import FIRST
from api.schema.common.presented import presented
from api.schema.game_types import GameKind
from api.schema.play.game import Game
from api.schema.play.lookahead import detail_at
from projections import game_feed
from services.live import feed

_AFTER = argument("The cursor of the last entry already held. An empty one is the beginning.")
_FILTER = argument("Narrows the feed.")


class FeedKind(Enum):
    STARTED = "STARTED"
    ENDED = "ENDED"


publish_enum(
    FeedKind,
    "What happened to a game.",
    {
        FeedKind.STARTED: "Play began.",
        FeedKind.ENDED: "It was finished or aborted. A table can be aborted before it starts.",
    },
)


@strawberry.input(description="Which entries to give. All the fields given must match.")
class FeedFilter:
    kind: GameKind | None = described("Only games of this kind.", default=None)
    game_id: strawberry.ID | None = described("Only this game.", default=None)
    player_id: strawberry.ID | None = described(
        "Only games that this player has hosted or sat in.", default=None
    )
    tournament_id: strawberry.ID | None = described(
        "Only this tournament's games. Its members get all of them.", default=None
    )

    def for_viewer(self, viewer: str | None) -> game_feed.FeedFilter:
        kind = self.kind and self.kind.name
        return game_feed.FeedFilter(kind, self.game_id, self.player_id, self.tournament_id, viewer)


@strawberry.type(description="The start or the end of a game.")
class FeedEntry:
    identity: strawberry.Private[Hashable]
    cursor: str = described("Its place in the feed, on every replica and for good.")
    kind: FeedKind = described("What happened.")
    at: datetime = described("When.")
    game: Game = described("The game as it stands now, which may be later.")

    @classmethod
    def of(cls, entry: feed.FeedEntry) -> Self:
        return cls(
            identity=(entry.cursor, entry.game.identity),
            cursor=entry.cursor,
            kind=FeedKind.ENDED if entry.row.place.is_end else FeedKind.STARTED,
            at=entry.row.at,
            game=Game(view=entry.game),
        )


@strawberry.type
class FeedQueries:
    @resolver
    async def game_feed(
        self,
        info: Info,
        after: Annotated[str | None, _AFTER] = None,
        first: Annotated[int, FIRST] = 100,
        filter: Annotated[FeedFilter | None, _FILTER] = None,
    ) -> list[FeedEntry]:
        """Starts and ends of public games and the viewer's own, in one order that never changes.
        Without `after`, from the beginning.
        """
        wanted = (filter or FeedFilter()).for_viewer(await info.context.viewer())
        detail = detail_at(info, "game")
        entries = await info.context.services.live.feed.page(wanted, after, first, detail)
        return [FeedEntry.of(entry) for entry in entries]


@strawberry.type
class FeedSubscriptions:
    @subscription
    async def game_feed_updates(
        self,
        info: Info,
        after: Annotated[str | None, _AFTER] = None,
        filter: Annotated[FeedFilter | None, _FILTER] = None,
    ) -> AsyncGenerator[FeedEntry, None]:
        """Every entry after that cursor, once and in order, then live ones. Without `after`, only
        live ones. If the database loses entries, it ends with the error VERSION_CONFLICT.
        """
        wanted = (filter or FeedFilter()).for_viewer(await info.context.viewer())
        return presented(info.context.services.live.feed.updates(wanted, after), FeedEntry.of)
