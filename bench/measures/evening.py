"""The most tables that one process holds at a human pace, with watchers and a busy home page."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

import click

from bench.capacity import Trial, fewest_failed, most_held, next_size
from bench.contender import Running, Visitor
from bench.crowd import for_each
from bench.failure import Failure, patiently
from bench.load import Load
from bench.measures.moves import percentiles
from bench.report import Figures
from bench.storage import Storage
from bench.table import AnyTable, Watcher
from bench.usage import MEBIBYTE, Meter, resident_bytes

MOST_P99_MS = 100
LEAD_SECONDS = 0.2  # for every task to have started before the first move is due


async def measure(server: Running, storage: Storage, load: Load) -> Figures:
    """Gives the figures of the largest trial that the server held."""
    trials: list[Trial] = []
    figures: dict[int, Figures] = {}
    end = perf_counter() + load.evening_seconds
    size: int | None = load.first_tables
    async with _evening(server, load) as evening:
        while size and perf_counter() < end:
            await evening.resize(size)
            seen = figures[size] = await evening.trial(storage)
            trials.append(
                Trial(size, seen["p99_ms"] < MOST_P99_MS, seen["server_cpu_percent"] / 100)
            )
            click.echo(_progress(size, seen), err=True)
            size = next_size(trials, load.most_tables)
    held, failed = most_held(trials), fewest_failed(trials)
    limit = figures[failed] if failed else None
    return {
        "tables": held,
        **figures.get(held, {}),
        **({"failed_at_tables": failed} if failed else {}),
        "trials": len(trials),
        "search_cut_short": int(bool(size) or not failed),
        "limited_by_generator": int(limit is not None and is_the_generators_fault(limit)),
    }


def is_the_generators_fault(failed: Figures) -> bool:
    """Whether the moves were so late in being sent that they had lost half of their time."""
    return failed["generator_late_p99_ms"] > failed["p99_ms"] / 2


def _progress(size: int, seen: Figures) -> str:
    return (
        f"{size:>14,} tables: p99 {seen['p99_ms']:,.0f} ms, server"
        f" {seen['server_cpu_percent']:.0f}%, generator {seen['generator_cpu_percent']:.0f}%"
    )


@dataclass
class _Party:
    """A table, its watcher, and its share of the people on the home page."""

    table: AnyTable
    watcher: Watcher
    visitors: list[Visitor]
    connections: AsyncExitStack


@dataclass
class _Timings:
    moves: list[float] = field(default_factory=list)
    timers: list[float] = field(default_factory=list)  # how late the generator woke
    games_replaced: int = 0


class _Evening:
    def __init__(self, server: Running, load: Load) -> None:
        self.parties: list[_Party] = []
        self._server, self._load = server, load
        self._random = Random(0)

    async def resize(self, tables: int) -> None:
        await for_each(range(len(self.parties), tables), self._seat, "people arrived")
        await for_each(self.parties[tables:], self._send_home, "people left")
        await for_each(
            self.parties, lambda party: party.table.unlist_games_given_up(), "people left"
        )
        del self.parties[tables:]
        gc.freeze()  # or the load generator's own pauses would count as latency
        await asyncio.sleep(self._load.seconds_between_moves / 6)  # for the lists to settle

    async def trial(self, storage: Storage) -> Figures:
        seconds = self._load.seconds_between_moves * self._load.moves_in_a_trial
        timings, began = _Timings(), perf_counter() + LEAD_SECONDS
        async with patiently("an evening went by", seconds), asyncio.TaskGroup() as people:
            for party in self.parties:
                people.create_task(self._play(party, began, timings))
                for visitor in party.visitors:
                    people.create_task(visitor.browse(began, began + seconds))
            await asyncio.sleep(began - perf_counter())
            meter = Meter(self._server.processes, storage)
            await asyncio.sleep(began + seconds - perf_counter())
        return {
            **percentiles(timings.moves),
            **meter.read(len(timings.moves), "move", "moves"),
            "generator_late_p99_ms": percentiles(timings.timers or [0])["p99_ms"],
            "server_resident_mib": resident_bytes(self._server.processes) / MEBIBYTE,
            "moves": len(timings.moves),
            "games_replaced": timings.games_replaced,
        }

    async def _play(self, party: _Party, began: float, timings: _Timings) -> None:
        pace = self._load.seconds_between_moves
        first = began + self._random.uniform(0, pace)
        for number in range(self._load.moves_in_a_trial):
            due = first + number * pace
            if due > perf_counter():
                await asyncio.sleep(due - perf_counter())
                due = min(due, perf_counter())  # the loop's timers may ring early
                timings.timers.append(perf_counter() - due)
            to_opponent = await party.table.move(due)
            if await party.watcher.next_version() != party.table.position.version:
                raise Failure(f"A move in {party.table.game_id} did not reach its watcher.")
            timings.moves.append(max(to_opponent, party.watcher.socket.arrived - due))
            # A whole game would outlast the search, so games are given up as often as they end.
            if self._random.random() < 1 / self._load.moves_in_a_game:
                await party.table.give_up()
                await party.table.start_game()
                await party.watcher.follow(party.table)
                timings.games_replaced += 1

    async def _seat(self, number: int) -> None:
        async with AsyncExitStack() as connections:
            enter, each = connections.enter_async_context, self._load.visitors_per_table
            table = await enter(self._server.table(number))
            table.seeks_target = False
            watcher = await enter(self._server.watcher(table))
            visitors = [await enter(self._server.visitor(number * each + n)) for n in range(each)]
            self.parties.append(_Party(table, watcher, visitors, connections.pop_all()))

    async def _send_home(self, party: _Party) -> None:
        await party.table.give_up()
        await party.connections.aclose()


@asynccontextmanager
async def _evening(server: Running, load: Load) -> AsyncIterator[_Evening]:
    evening = _Evening(server, load)
    async with AsyncExitStack() as closing:
        closing.callback(gc.unfreeze)
        try:
            yield evening
        finally:
            for party in evening.parties:
                closing.push_async_exit(party.connections)
