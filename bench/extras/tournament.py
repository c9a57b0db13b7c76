"""A round of 1,000 entrants begins beside other games, and 1,000 people watch its standings."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from time import perf_counter, time
from typing import NamedTuple
from urllib.parse import urlsplit

import asyncpg
import uvloop

from bench.addresses import new_address
from bench.crowd import gathered
from bench.failure import Failure, patiently
from bench.latency import percentiles
from bench.plain_http import Http
from bench.report import Figures
from bench.storage import shared_servers
from bench.table import AnyTable
from bench.tablee.client import Client, connected
from bench.tablee.pages import new_account
from bench.tablee.server import RunningTablee, Tablee
from bench.tablee.tables import MayageTable
from bench.tablee.tournament import (
    Entrant,
    create_tournament,
    end_table,
    entrant_at,
    standings_page_at,
    start_tournament,
)

OTHER_GAMES = 4
SECONDS_BETWEEN_MOVES = 0.1

_EXECUTIONS = re.compile(rb"^tablee_subscription_executions_total (\S+)$", re.MULTILINE)
_MOMENTS = """
    SELECT
        (SELECT extract(epoch FROM min(at))::float FROM stream_commands
            WHERE stream_id = $1 AND events @> '[{"type": "TablesPaired"}]'),
        extract(epoch FROM max(at))::float, count(*)
    FROM commands WHERE previous_version = 0 AND events #>> '{0,organizer,id}' = $1::text
"""


class Size(NamedTuple):
    entrants: int = 1_000
    watchers: int = 1_000
    changes: int = 10
    calm_seconds: float = 3


QUICK = Size(8, 5, 2, 0.5)


def measure(quick: bool) -> Figures:
    with shared_servers() as storage, Tablee(storage.urls).run() as server:
        return uvloop.run(_measure(server, storage.database_url, QUICK if quick else Size()))


async def _measure(server: RunningTablee, database_url: str, size: Size) -> Figures:
    async with connected(server.url, (await new_account(server.url))["token"]) as host:
        id_ = await create_tournament(host)
        others = replace(server, game=MayageTable)  # whose games do not end
        async with (
            gathered(entrant_at(server.url, id_) for _ in range(size.entrants)) as entrants,
            gathered(others.table(seed) for seed in range(OTHER_GAMES)) as tables,
            patiently("a round began"),
        ):
            async with _moving(tables) as before:
                await asyncio.sleep(size.calm_seconds)
            async with _moving(tables) as during:
                started_at = time()
                entrants_times = await _start(host, id_, entrants)
        games = sorted({entrant.game_id for entrant in entrants})
        return {
            **await _read_times(database_url, id_, started_at, len(games)),
            **entrants_times,
            **percentiles("other_move_before", before),
            **percentiles("other_move_during", during),
            "other_move_during_slowest_ms": 1000 * max(during),
            **await _watch(server.url, host, id_, games[: size.changes], size.watchers),
        }


@asynccontextmanager
async def _moving(tables: Sequence[AnyTable]) -> AsyncIterator[list[float]]:
    """Gives the time of each move that is begun within the block."""
    times: list[float] = []
    is_over = False

    async def play(table: AnyTable) -> None:
        while not is_over:
            sent = perf_counter()
            await table.move()
            times.append(perf_counter() - sent)
            await asyncio.sleep(SECONDS_BETWEEN_MOVES)

    async with asyncio.TaskGroup() as tasks:
        for table in tables:
            tasks.create_task(play(table))
        yield times
        is_over = True


async def _start(host: Client, id_: str, entrants: Sequence[Entrant]) -> Figures:
    began = perf_counter()
    await asyncio.gather(start_tournament(host, id_), *(each.go_to_game() for each in entrants))
    return {
        "all_told_seconds": max(entrant.told_at for entrant in entrants) - began,
        "all_pages_open_seconds": perf_counter() - began,
        "refusals": sum(entrant.refusals.total() for entrant in entrants),
    }


async def _read_times(database_url: str, id_: str, started_at: float, tables: int) -> Figures:
    postgres = await asyncpg.connect(database_url)
    try:
        ((paired_at, last_opened_at, opened),) = await postgres.fetch(_MOMENTS, id_)
    finally:
        await postgres.close()
    if opened != tables:
        raise Failure(f"{opened} tables opened, and the entrants were sent to {tables}.")
    return {
        "tables": tables,
        "paired_seconds": paired_at - started_at,
        "all_playing_seconds": last_opened_at - started_at,
    }


async def _watch(url: str, host: Client, id_: str, games: Sequence[str], count: int) -> Figures:
    """Each change is a table that the host ends. No other subscription is open."""
    async with gathered(standings_page_at(url, id_) for _ in range(count)) as pages:
        playing, before, times = pages[0].tables_playing, await _executions(url), []
        for game_id in games:
            async with patiently("the standings changed"):
                sent, playing = perf_counter(), playing - 1
                await end_table(host, id_, game_id)
                for page in pages:
                    await page.until_playing(playing)
                times.append(perf_counter() - sent)
        return {
            "watchers": len(pages),
            "executions_per_change": (await _executions(url) - before) / len(games),
            "change_reaches_all_slowest_ms": 1000 * max(times),
        }


async def _executions(url: str) -> float:
    with closing(Http(urlsplit(url).netloc, new_address())) as http:
        (count,) = _EXECUTIONS.findall(await http.fetch("/metrics"))
    return float(count)
