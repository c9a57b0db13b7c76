"""Many seeded games between bots, on all cores: their balance and, if asked, their logs."""

import asyncio
import multiprocessing
import os
import signal
import threading
import uuid
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import aclosing
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.colors import clockwise
from domain.registry import game_of
from domain.table.creation import Material
from domain.table.events import MILESTONES, FinishReason, GameFinished, MaterialPin
from infra.errors import StartupError
from infra.eventlog.event_store import Append, EventStore
from infra.postgres.database import Database
from infra.stores.materials import MaterialStore
from services.analytics.inference import Interval, wilson_interval
from services.play.materials import encode_material
from services.runtime.rollout import Gate
from services.simulation.bot_games import BotGame, Lineup, play, starter_of

GAMES_PER_BATCH = 50
STORING_SECONDS = 60.0  # for one batch


class Balance(Struct, frozen=True):
    """A score is a share of the wins, with ties split."""

    games: int
    score: list[float]  # by entrant
    score_interval: list[Interval]  # Wilson's, at 95%
    score_by_position: list[float]  # the starter's first
    played_out: int  # the others met the round limit
    mean_turns: float
    events: int


class _Result(NamedTuple):
    wins: list[float]
    wins_by_position: list[float]
    is_played_out: bool
    turns: int
    events: int
    log: list[Append]


def shipped_material(material_id: str, content: object) -> Material:
    content_hash, _ = encode_material(content)
    return Material(MaterialPin(material_id, content_hash), content, is_private=False)


async def simulate(
    lineup: Lineup, games: int, *, store_in: Database | None = None, cores: int | None = None
) -> Balance:
    """The balance is the same on any number of cores, and memory does not grow with `games`."""
    if store_in:
        lineup = _readable_by_all(lineup, await Gate.read(store_in))
        if lineup.material:
            await MaterialStore(store_in).store_shipped(*encode_material(lineup.material.content))
    totals = _Totals(len(lineup.levels))
    ended_at = await store_in.fetch_value("SELECT now()") if store_in else None
    batches = _batches(lineup, games, cores or os.cpu_count() or 1, ended_at)
    async with aclosing(batches):
        async for batch in batches:
            if store_in:
                await store_logs(store_in, [result.log for result in batch])
            for result in batch:
                totals.add(result)
    return totals.balance()


def _readable_by_all(lineup: Lineup, gate: Gate) -> Lineup:
    """Under rules that every running replica knows, as a table would be opened."""
    versions = lineup.versions or gate.versions_for(game_of(lineup.options))
    lineup = replace(lineup, versions=versions)
    if refusal := gate.check(play(lineup, 0).commands[0].events):
        raise StartupError(f"Cannot store these games. {refusal.message}")
    return lineup


async def store_logs(database: Database, logs: Sequence[list[Append]]) -> None:
    """In one transaction, as a game stored by half would have no timer, and so never end."""
    async with database.transaction(STORING_SECONDS) as transaction:
        store = EventStore(transaction)
        for one_of_each in zip_longest(*logs):
            await store.append([append for append in one_of_each if append])


async def _batches(
    lineup: Lineup, games: int, cores: int, ended_at: datetime | None
) -> AsyncGenerator[list[_Result], None]:
    """In order, and never played far ahead of the reader. With `ended_at`, each has its log."""
    # Not worth starting a process, unless Ctrl-C may have to stop a policy.
    if games <= GAMES_PER_BATCH and not lineup.policy:
        yield _play_batch(lineup, range(games), ended_at)
        return
    loop = asyncio.get_running_loop()
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _follow_parent)
    under_way: deque[asyncio.Future[list[_Result]]] = deque()
    try:
        for first in range(0, games, GAMES_PER_BATCH):
            numbers = range(first, min(first + GAMES_PER_BATCH, games))
            under_way.append(loop.run_in_executor(pool, _play_batch, lineup, numbers, ended_at))
            if len(under_way) > 2 * cores:
                yield await under_way.popleft()
        while under_way:
            yield await under_way.popleft()
    except BaseException:
        # A policy may be in an endless loop, so its batch is not waited for.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        for batch in under_way:
            if not batch.cancel():
                batch.exception()  # or asyncio would report each one's failure again
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def end_with_parent() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _play_batch(lineup: Lineup, numbers: range, ended_at: datetime | None) -> list[_Result]:
    return [_result_of(play(lineup, number), ended_at) for number in numbers]


def _result_of(game: BotGame, ended_at: datetime | None) -> _Result:
    table, finish = game.table, game.commands[-1].events[-1]
    assert isinstance(finish, GameFinished)
    plays = (command.table.play for command in game.commands[:-1])
    return _Result(
        wins=list(map(game.win_of, game.entrants)),
        wins_by_position=list(map(game.win_of, clockwise(table.colors, start=starter_of(table)))),
        is_played_out=finish.reason is FinishReason.PLAYED_OUT,
        turns=len({state.turns for state in plays if state}),
        events=table.version,
        log=_log_of(game, ended_at) if ended_at else [],
    )


def _log_of(game: BotGame, ended_at: datetime) -> list[Append]:
    return [
        Append(commit.to_record(), any(isinstance(event, MILESTONES) for event in commit.events))
        for commit in game.commits(str(uuid.uuid4()), ended_at)
    ]


class _Totals:
    def __init__(self, seats: int) -> None:
        self._wins, self._wins_by_position = [0.0] * seats, [0.0] * seats
        self._games = self._played_out = self._turns = self._events = 0

    def add(self, result: _Result) -> None:
        for index in range(len(self._wins)):
            self._wins[index] += result.wins[index]
            self._wins_by_position[index] += result.wins_by_position[index]
        self._games += 1
        self._played_out += result.is_played_out
        self._turns += result.turns
        self._events += result.events

    def balance(self) -> Balance:
        games = self._games
        return Balance(
            games=games,
            score=[wins / games for wins in self._wins],
            score_interval=[wilson_interval(wins, games) for wins in self._wins],
            score_by_position=[wins / games for wins in self._wins_by_position],
            played_out=self._played_out,
            mean_turns=self._turns / games,
            events=self._events,
        )
