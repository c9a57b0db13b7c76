"""The lists of games that a home page shows, live."""

from collections.abc import AsyncGenerator, Hashable
from functools import lru_cache
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, subscription
from api.schema.common.guards import NOT_SIGNED_IN
from api.schema.common.pages import FIRST, SharedList
from api.schema.common.presented import presented
from api.schema.game_types import GameKind
from api.schema.play.game import Game
from services.live import my_games
from services.lobby.open_tables import Views
from services.runtime.errors import Refused


@strawberry.type(description="The viewer's games that have not ended.")
class MyGamesUpdate:
    identity: strawberry.Private[Hashable]
    games: list[Game] | None = described(
        "The newest 100, newest first. Null if only `myTurnIn` has changed, so that what is"
        " selected here is not sent again with every turn."
    )
    my_turn_in: list[strawberry.ID] = described("The ids of those that wait for the viewer.")

    @classmethod
    def of(cls, update: my_games.MyGamesUpdate) -> Self:
        views, turns = update
        return cls(
            identity=(None if views is None else tuple(view.identity for view in views), turns),
            games=None if views is None else [Game(view=view) for view in views],
            my_turn_in=list(map(strawberry.ID, turns)),
        )


@strawberry.type
class ListSubscriptions:
    @subscription
    async def lobby_updates(
        self,
        info: Info,
        kind: Annotated[GameKind | None, argument("Only games of this kind.")] = None,
        first: Annotated[int, FIRST] = 50,
    ) -> AsyncGenerator[list[Game], None]:
        """The newest public games that can be joined: at once, then whenever that list changes, at
        most once a second.
        """
        viewer, tables = await info.context.viewer(), info.context.services.lobby.open_tables
        return presented(tables.updates(viewer, kind.name if kind else None, first), _list_of)

    @subscription
    async def games_to_watch(
        self, info: Info, first: Annotated[int, argument("How many to give, at most 20.")] = 8
    ) -> AsyncGenerator[list[Game], None]:
        """The newest public games in play, each as it stood at its start or when a player last
        left: at once, then whenever that list changes, at most once a second. While more than 20
        are in play, a new one may take 15 seconds to appear.
        """
        viewer, games = await info.context.viewer(), info.context.services.lobby.games_to_watch
        return presented(games.updates(viewer, first), _list_of)

    @subscription
    async def my_games(self, info: Info) -> AsyncGenerator[MyGamesUpdate, None]:
        """The viewer's unfinished games: at once, then whenever a game's seats or status change, or
        the viewer's turn comes or goes. Unlike `myUpdates`, it does not make them present.
        """
        viewer = await info.context.viewer()
        if viewer is None:
            raise Refused(NOT_SIGNED_IN)
        return presented(info.context.services.live.my_games.updates(viewer), MyGamesUpdate.of)


@lru_cache(maxsize=16)  # a crowd is given the same views
def _list_of(views: Views) -> SharedList[Game]:
    games = (Game(view=view) for view in views)
    return SharedList(games, identity=tuple(view.identity for view in views))
