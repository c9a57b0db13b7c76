"""Many games at once. A move counts, and is timed, when the opponent has it."""

import asyncio
from collections.abc import Sequence
from statistics import quantiles
from time import perf_counter

from bench.contender import Running
from bench.crowd import gathered
from bench.failure import patiently
from bench.load import Load
from bench.report import Figures
from bench.storage import Storage
from bench.table import AnyTable
from bench.usage import MEBIBYTE, Meter, resident_bytes


async def closed_loop(server: Running, storage: Storage, load: Load) -> Figures:
    """Each table sends its next move as soon as both its players have the last.

    Games end and are replaced, and that work counts as no move.
    """
    async with gathered(map(server.table, range(load.games))) as tables:
        await stagger(tables, load.moves_in_a_game)
        finished = sum(table.games_finished for table in tables)
        meter = Meter(server.processes, storage)
        latencies = await play_flat_out(tables, load.seconds)
        return {
            **meter.read(len(latencies), "move", "moves"),
            **percentiles(latencies),
            "server_resident_mib": resident_bytes(server.processes) / MEBIBYTE,
            "moves": len(latencies),
            "games_finished": sum(table.games_finished for table in tables) - finished,
        }


async def bare_moves(server: Running, storage: Storage, load: Load) -> Figures:
    """The cost of a move alone: players avoid their targets, so no game ends."""
    async with gathered(map(server.table, range(max(1, load.games // 2)))) as tables:
        for table in tables:
            table.seeks_target = False
        await play_flat_out(tables, load.warm_up_seconds / 2)
        meter = Meter(server.processes, storage)
        moves = len(await play_flat_out(tables, load.seconds / 2))
        return meter.read(moves, "move", "moves") | {"moves": moves}


async def open_loop(server: Running, storage: Storage, load: Load) -> Figures:
    """Moves are due at a steady rate, and are timed from then, however late they were sent."""
    async with gathered(map(server.table, range(load.games))) as tables:
        await play_flat_out(tables, load.warm_up_seconds / 2)
        await play_paced(tables, load.paced_moves_per_second, load.warm_up_seconds / 2)
        meter = Meter(server.processes, storage)
        latencies = await play_paced(tables, load.paced_moves_per_second, load.seconds)
        return {
            **percentiles(latencies),
            **meter.read(len(latencies), "move", "moves"),
            "moves": len(latencies),
        }


async def stagger(tables: Sequence[AnyTable], moves_in_a_game: int) -> None:
    """Plays each game to a different point, or none would end within a measure of some seconds."""

    async def play(table: AnyTable, moves: int) -> None:
        for _ in range(moves):
            async with patiently("games were played"):
                await table.move()

    async with asyncio.TaskGroup() as playing:
        for number, table in enumerate(tables, start=1):
            playing.create_task(play(table, moves_in_a_game * number // len(tables)))


async def play_flat_out(tables: Sequence[AnyTable], seconds: float) -> list[float]:
    async def play(table: AnyTable) -> None:
        latencies.append(await table.move())
        while perf_counter() < end:
            latencies.append(await table.move())

    latencies: list[float] = []
    end = perf_counter() + seconds
    async with patiently("games were played", seconds), asyncio.TaskGroup() as playing:
        for table in tables:
            playing.create_task(play(table))
    return latencies


async def play_paced(tables: Sequence[AnyTable], per_second: int, seconds: float) -> list[float]:
    async def play(first: int, table: AnyTable) -> None:
        for number in range(first, round(per_second * seconds), len(tables)):
            due = began + number / per_second
            await asyncio.sleep(due - perf_counter())
            # The loop's timers are in whole milliseconds, and may ring early.
            latencies.append(await table.move(min(due, perf_counter())))

    latencies: list[float] = []
    began = perf_counter() + 1 / per_second
    async with patiently("games were played", seconds), asyncio.TaskGroup() as playing:
        for first, table in enumerate(tables):
            playing.create_task(play(first, table))
    return latencies


def percentiles(seconds: Sequence[float]) -> Figures:
    cuts = quantiles(seconds, n=100, method="inclusive") if len(seconds) > 1 else [*seconds] * 99
    return {"p99_ms": 1000 * cuts[98], "p50_ms": 1000 * cuts[49]}
