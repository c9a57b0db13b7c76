"""Ratings and leaderboards."""

from collections.abc import AsyncGenerator
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver, subscription
from api.schema.common.pages import AFTER, FIRST, PageInfo, SharedList
from api.schema.common.players import Player, load_player
from api.schema.common.presented import presented
from api.schema.game_types import RatingPool
from projections.ratings import reading
from services.leaderboards.queries import board_of

POOL = argument("Which game and variant.")
SEASON = argument("A month in UTC, like `2027-03`. Null is all time.")
PLAYER = argument("Null is the viewer.")


@strawberry.type(description="A player's place on a leaderboard.")
class Standing:
    player_id: strawberry.Private[str]
    rank: int = described("One more than the number of players with a higher rating.")
    rating: int = described("1000 at the start.")
    provisional: bool = described("Whether it rests on too few games to be trusted.")
    played: int = described("The games that counted.")
    won: int = described("Those in which the player ranked first.")

    @resolver
    async def player(self, info: Info) -> Player:
        """Whose it is."""
        return await load_player(info, self.player_id)

    @classmethod
    def of(cls, standing: reading.Standing) -> Self:
        return cls(
            player_id=standing.player,
            rank=standing.rank,
            rating=standing.skill.rating,
            provisional=standing.skill.is_provisional,
            played=standing.skill.played,
            won=standing.skill.won,
        )


@strawberry.type(description="What one game did to a player's all-time rating.")
class RatingChange:
    game_id: strawberry.ID = described("The game.")
    at: datetime = described("When it finished.")
    before: int = described("The rating before it.")
    after: int = described("The rating after it.")

    @classmethod
    def of(cls, change: reading.Change) -> Self:
        game_id = strawberry.ID(change.game_id)
        return cls(game_id=game_id, at=change.at, before=change.before, after=change.after)


@strawberry.type(description="A standing in a list.")
class StandingEdge:
    cursor: str = described("Its place in the list.")
    node: Standing = described("The standing.")


@strawberry.type(description="A page of a leaderboard.")
class StandingConnection:
    edges: list[StandingEdge] = described("The standings, best first.")
    page_info: PageInfo = described("How to get the next page.")


@strawberry.type
class LeaderboardQueries:
    @resolver
    async def leaderboard(
        self,
        info: Info,
        pool: Annotated[RatingPool, POOL],
        first: Annotated[int, FIRST] = 20,
        after: Annotated[str | None, AFTER] = None,
        season: Annotated[str | None, SEASON] = None,
    ) -> StandingConnection:
        """Everybody with a game that counted, even if provisional, but the banned and erased."""
        page = await info.context.services.leaderboards.page(
            board_of(pool.name, season), first, after
        )
        return StandingConnection(
            edges=[
                StandingEdge(cursor=cursor, node=Standing.of(standing))
                for cursor, standing in page.standings.items()
            ],
            page_info=PageInfo.of(list(page.standings), after, has_more=page.has_more),
        )

    @resolver
    async def standing(
        self,
        info: Info,
        pool: Annotated[RatingPool, POOL],
        season: Annotated[str | None, SEASON] = None,
        player_id: Annotated[strawberry.ID | None, PLAYER] = None,
    ) -> Standing | None:
        """One player's place. Null if no game of theirs has counted there."""
        player = player_id or await info.context.viewer() or ""
        found = await info.context.services.leaderboards.standing(
            board_of(pool.name, season), player
        )
        return Standing.of(found) if found else None

    @resolver
    async def rating_history(
        self,
        info: Info,
        pool: Annotated[RatingPool, POOL],
        player_id: Annotated[strawberry.ID | None, PLAYER] = None,
        first: Annotated[int, argument("How many to give, at most 1,000.")] = 50,
    ) -> list[RatingChange]:
        """A player's games that counted, newest first."""
        player = player_id or await info.context.viewer() or ""
        changes = await info.context.services.leaderboards.history(player, pool.name, first)
        return [RatingChange.of(change) for change in changes]

    @resolver
    async def seasons(self, info: Info, pool: Annotated[RatingPool, POOL]) -> list[str]:
        """The months in which a game has counted, newest first."""
        return await info.context.services.leaderboards.seasons(pool.name)


@strawberry.type
class LeaderboardSubscriptions:
    @subscription
    async def leaderboard_updates(
        self,
        info: Info,
        pool: Annotated[RatingPool, POOL],
        first: Annotated[int, FIRST] = 20,
        season: Annotated[str | None, SEASON] = None,
    ) -> AsyncGenerator[list[Standing], None]:
        """The top of a leaderboard: at once, then whenever it changes."""
        tops = info.context.services.leaderboards.updates(board_of(pool.name, season), first)
        return presented(tops, _list_of)


@lru_cache(maxsize=16)  # a crowd is given the same standings
def _list_of(top: tuple[reading.Standing, ...]) -> SharedList[Standing]:
    return SharedList(map(Standing.of, top), identity=top)
