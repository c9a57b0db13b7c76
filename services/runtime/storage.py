"""The database as every command needs it: migrated, with its projections installed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from domain.public_fields import PUBLIC_FIELDS
from infra.eventlog.analytics_views import admit_analysts, list_public_fields
from infra.migrations import migrate
from infra.postgres import database
from infra.postgres.database import Database
from infra.settings import Settings
from projections.game_list import GameList
from projections.progress.folding import Progress
from projections.progress.reading import ResultTable
from projections.ratings.folding import Ratings
from projections.ratings.reading import RatingTables
from projections.runner import Projection, Runner
from projections.statistics.folding import Statistics
from projections.statistics.one_player_games import OnePlayerGames
from projections.statistics.reading import CountTable


class Storage(NamedTuple):
    database: Database
    runners: dict[str, Runner]  # by projection

    def game_list(self) -> GameList:
        return GameList(self.database, self.runners[GameList.name].schema)

    def ratings(self) -> RatingTables:
        return RatingTables(self.database, self.runners[Ratings.name].schema)

    def pupil_results(self) -> ResultTable:
        return ResultTable(self.database, self.runners[Progress.name].schema)

    def counts(self, standby: Database) -> CountTable:
        return CountTable(standby, self.runners[Statistics.name].schema)

    def one_player_games(self, standby: Database) -> OnePlayerGames:
        return OnePlayerGames(standby, self.runners[GameList.name].schema)


def projections_of(postgres: Database, *, limits_repeats: bool = False) -> list[Projection]:
    return [GameList(postgres), Ratings(limits_repeats=limits_repeats), Statistics(), Progress()]


@asynccontextmanager
async def storage(settings: Settings) -> AsyncIterator[Storage]:
    async with database.connect(settings.database_url) as postgres:
        await migrate(postgres)
        await list_public_fields(postgres, PUBLIC_FIELDS)
        await admit_analysts(postgres)
        projections = projections_of(postgres, limits_repeats=settings.rate_limits == "on")
        runners = {each.name: Runner(postgres, each) for each in projections}
        for runner in runners.values():
            await runner.install()
        yield Storage(postgres, runners)


@asynccontextmanager
async def heavy_reads(settings: Settings, *, is_needed: bool = True) -> AsyncIterator[Database]:
    """Where statistics, exports and verification read: a standby, if the operator names one."""
    url = settings.analytics_database_url
    size = database.HEAVY_READS_POOL_SIZE
    async with database.connect_apart(url or settings.database_url, size) as standby:
        if url and is_needed:
            await database.require_reachable(standby, "TABLEE_ANALYTICS_DATABASE_URL")
        yield standby
