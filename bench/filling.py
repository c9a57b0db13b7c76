"""Fills a log quickly with real games: bots play some, and copies are spread over a year."""

import asyncio
import os
import subprocess
from time import perf_counter
from typing import NamedTuple

from api.cli.simulate import lineup_for
from bench.failure import Failure
from bench.population import populate
from bench.storage import Storage
from bench.tablee.server import TABLEE, environment_with
from domain.actors import BotLevel
from infra.migrations import migrate
from infra.postgres.database import connect
from services.simulation import simulate

EASY, MEDIUM, HARD = BotLevel
LINEUPS = {
    "labyrinth": (EASY, MEDIUM),
    "labyrinth-expert": (MEDIUM, MEDIUM),
    "mayage": (EASY, HARD, EASY),
}
FILL_SECONDS = 600

_ORIGINALS = """
    CREATE TABLE IF NOT EXISTS originals AS
    SELECT commands.*, position FROM commands LEFT JOIN feed USING (game_id, previous_version)
"""
_COPY = """
    WITH copies AS (
        SELECT md5(game_id::text || copy)::uuid AS id, copy, originals.*
        FROM originals, generate_series($1::integer, $2::integer) AS copy
    ), logged AS (
        INSERT INTO commands (game_id, previous_version, version, at, actor, events)
        SELECT id, previous_version, version, at - age, actor, events
        FROM copies, make_interval(days => abs(hashtext(id::text) % 365)) AS age
        ORDER BY at - age, previous_version  -- as a real log lies on disk
    )
    INSERT INTO feed_pending (game_id, previous_version)
    SELECT id, previous_version FROM copies WHERE position IS NOT NULL
    ORDER BY abs(hashtext(id::text) % 365) DESC, position
"""
_EVENTS = "SELECT sum(version - previous_version) FROM {}"
_BYTES = "SELECT pg_total_relation_size('commands') + pg_total_relation_size('feed')"


class Log(NamedTuple):
    events: int
    stored_bytes: int  # with indexes


class Run(NamedTuple):
    seconds: float
    peak_mb: float


def run_tablee(storage: Storage, *arguments: str) -> Run:
    began = perf_counter()
    environment = environment_with(storage.urls)
    with subprocess.Popen(
        [TABLEE, *arguments], env=environment, stdout=subprocess.DEVNULL
    ) as child:
        try:
            _, status, usage = os.wait4(child.pid, 0)
        except BaseException:
            child.terminate()
            raise
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise Failure(f"tablee {arguments[0]} failed.")
    return Run(perf_counter() - began, usage.ru_maxrss / 1024)


def play_originals(storage: Storage, games_of_each_kind: int, rated_games: int = 0) -> None:
    asyncio.run(_play_originals(storage, games_of_each_kind, rated_games))


async def _play_originals(storage: Storage, games: int, rated_games: int) -> None:
    async with connect(storage.database_url) as database:
        await migrate(database)
        for game, levels in LINEUPS.items():
            await simulate(lineup_for(game, levels), games, store_in=database)
        if rated_games:
            await populate(database, rated_games)


def grow(storage: Storage, events: int) -> Log:
    """To at least that many events. The projections are left behind."""
    return asyncio.run(_grow(storage.database_url, events))


async def _grow(url: str, size: int) -> Log:
    async with connect(url) as database, database.connection(FILL_SECONDS) as connection:
        await connection.execute("SELECT advance_feed()")
        await connection.execute(_ORIGINALS)
        per_copy = await connection.fetchval(_EVENTS.format("originals"))
        made = await connection.fetchval(_EVENTS.format("commands")) // per_copy
        last = (size - 1) // per_copy
        middle = (made + last) // 2  # half for each of two cores
        async with database.connection(FILL_SECONDS) as other:
            await asyncio.gather(
                connection.execute(_COPY, made, middle),
                other.execute(_COPY, max(made, middle + 1), last),
            )
        await connection.execute("SELECT advance_feed()")
        await connection.execute("VACUUM ANALYZE")
        events = await connection.fetchval(_EVENTS.format("commands"))
        return Log(events, await connection.fetchval(_BYTES))
