"""The statistics that all games share, and a player's record."""

from typing import Annotated, Any, Self

import strawberry

from api.context import Info
from api.schema.analytics.filters import FILTER, StatisticsFilter, selection_of
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.enums import AbortReason, FinishReason, Status
from api.schema.common.figures import Length, Rate, StatisticsPart
from api.schema.common.merging import merged_type
from api.schema.common.players import Player, load_player
from api.schema.registry import GAMES
from projections.statistics.counting import WIN, Measure
from services.analytics.statistics import Figures, Rivalry
from services.runtime.errors import require_between

MAX_RIVALS = 100


@strawberry.type(description="How many games were played. A table that never started is in none.")
class GameCounts:
    started: int = described("By the day on which they started. Some may still be running.")
    finished: int = described("Those that ended with ranks.")
    finished_by_resignation: int = described(
        "Those of the finished in which one seat was left: the others had given up, or had run"
        " out of time too often."
    )
    abandoned: int = described("Those that were aborted after their start.")


@strawberry.type(description="The wins of one starting position, at tables of one size.")
class PositionWins:
    table_size: int = described("The number of seats.")
    position: int = described("1 is the seat that played first.")
    wins: Rate = described("Each finished game is one trial. Seats that tie share its win.")


@strawberry.type
class SharedStatistics(StatisticsPart):
    @resolver
    async def games(self) -> GameCounts:
        """Games started, finished and abandoned."""
        counts = await self.figures.counts(Measure.GAMES)
        return GameCounts(
            started=counts["STARTED",],
            finished=sum(counts[Status.FINISHED, reason] for reason in FinishReason),
            finished_by_resignation=counts[Status.FINISHED, FinishReason.ONE_SEAT_LEFT],
            abandoned=sum(counts[Status.ABORTED, reason] for reason in AbortReason),
        )

    @resolver
    async def turns(self) -> Length:
        """The turns begun in a game, by all its seats together."""
        return Length.of(await self.figures.counts(Measure.LENGTH_IN_TURNS))

    @resolver
    async def minutes(self) -> Length:
        """From the start to the finish, pauses included."""
        total = (await self.figures.counts(Measure.MILLISECONDS)).total() / 60_000
        return Length.of(await self.figures.counts(Measure.LENGTH_IN_MINUTES), total)

    @resolver
    async def wins_by_position(self) -> list[PositionWins]:
        """Every position, for each size of table that has finished a game."""
        tables = await self.figures.counts(Measure.TABLES)
        wins = await self.figures.counts(Measure.WINS)
        return [
            PositionWins(
                table_size=size,
                position=position,
                wins=Rate.of(min(wins[size, position] / WIN, games), games),
            )
            for (size,), games in sorted(tables.items())
            for position in range(1, size + 1)
        ]


Statistics: Any = merged_type(
    "Statistics",
    "Figures over many games. They name no player and no game.",
    SharedStatistics,
    *(part for game in GAMES for part in game.statistics),
)


@strawberry.type(description="The finished games in which a player met one rival.")
class HeadToHead:
    rival_id: strawberry.Private[str]
    games: int = described("How many. Private ones count if the viewer is one of the two.")
    ahead: int = described("Those in which the player ranked better than the rival.")
    level: int = described("Those in which they had the same rank.")
    behind: int = described("Those in which the rival ranked better.")

    @resolver
    async def rival(self, info: Info) -> Player:
        """The other player."""
        return await load_player(info, self.rival_id)

    @classmethod
    def of(cls, rival: str, rivalry: Rivalry) -> Self:
        return cls(
            rival_id=rival,
            games=sum(rivalry),
            ahead=rivalry.ahead,
            level=rivalry.level,
            behind=rivalry.behind,
        )


@strawberry.type(description="One player's finished games.")
class PlayerRecord:
    figures: strawberry.Private[Figures]
    player_id: strawberry.Private[str]

    @resolver
    async def wins(self, info: Info) -> Rate:
        """Games against somebody else, and those ranked first in, alone or tied. A player with
        several seats has the best of their ranks. Private games count for their player only.
        """
        record = await self.figures.record(self.player_id, await info.context.viewer())
        return Rate.of(record.won, record.played)

    @resolver
    async def games_on_one_device(self, info: Info) -> int:
        """Games in which the player held every seat, which `wins` leaves out. They are private,
        so anybody else gets 0.
        """
        return await self.figures.games_alone(self.player_id, await info.context.viewer())

    @resolver
    async def rivals(
        self, info: Info, first: Annotated[int, argument("How many to give, at most 100.")] = 10
    ) -> list[HeadToHead]:
        """Those whom the player has met most often."""
        require_between("first", first, 0, MAX_RIVALS)
        rivalries = await self.figures.rivalries(self.player_id, await info.context.viewer())
        return [HeadToHead.of(*rivalry) for rivalry in list(rivalries.items())[:first]]

    @resolver
    async def head_to_head(
        self, info: Info, rival_id: Annotated[strawberry.ID, argument("The other player.")]
    ) -> HeadToHead | None:
        """Null if the two have not met."""
        rivalries = await self.figures.rivalries(self.player_id, await info.context.viewer())
        return HeadToHead.of(rival_id, rivalries[rival_id]) if rival_id in rivalries else None


@strawberry.type
class AnalyticsQueries:
    @resolver
    async def statistics(
        self, info: Info, filter: Annotated[StatisticsFilter | None, FILTER] = None
    ) -> Statistics:
        """Figures over the games played on this server."""
        figures = await info.context.services.analytics.statistics.figures(selection_of(filter))
        return Statistics(figures=figures)

    @resolver
    async def player_record(
        self,
        info: Info,
        player_id: Annotated[strawberry.ID | None, argument("Null is the viewer.")] = None,
        filter: Annotated[StatisticsFilter | None, FILTER] = None,
    ) -> PlayerRecord:
        """A player's results. They are empty for somebody who has finished no game."""
        figures = await info.context.services.analytics.statistics.figures(selection_of(filter))
        player = player_id or await info.context.viewer() or ""
        return PlayerRecord(figures=figures, player_id=player)
