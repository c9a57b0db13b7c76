"""What Tablée asks of Postgres while many pages are open and nothing happens."""

import asyncio
from time import perf_counter

import click

from bench.crowd import gathered
from bench.load import Load
from bench.report import Figures
from bench.statements import counting
from bench.storage import Storage
from bench.tablee.server import RunningTablee
from bench.usage import MEBIBYTE, Meter, resident_bytes

HOME_PAGES_PER_GAME = 2
SHOWN_STATEMENTS = 5


async def measure(server: RunningTablee, storage: Storage, load: Load) -> Figures:
    """Each game page shows a different game, and the game's other player has `myUpdates` open."""
    async with (
        gathered(map(server.idle_game, range(load.idle_games))) as games,
        gathered(map(server.visitor, range(HOME_PAGES_PER_GAME * load.idle_games))) as visitors,
    ):
        await asyncio.sleep(load.idle_seconds / 10)  # for the projections to catch up
        meter = Meter(server.processes, storage)
        async with counting(storage) as statements:
            began = perf_counter()
            await asyncio.sleep(load.idle_seconds)
        seconds = perf_counter() - began
        for text, calls in statements.sent.most_common(SHOWN_STATEMENTS):
            click.echo(f"{calls / seconds:14.1f} a second: {text[:100]}", err=True)
        return {
            "statements_per_second": statements.sent.total() / seconds,
            "nested_statements_per_second": statements.nested.total() / seconds,
            **meter.cpu_percents(),
            "server_resident_mib": resident_bytes(server.processes) / MEBIBYTE,
            "game_pages": len(games),
            "my_updates": len(games),
            "home_pages": len(visitors),
        }
