"""Checks the log against the rules and the seeds, and the projections against the log."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache
from msgspec import DecodeError, json

from domain.actors import Bot
from domain.analysis import Evidence
from domain.registry import game_of
from domain.table.aggregate import TABLE
from domain.table.audit import Discrepancy, audit
from domain.table.events import MILESTONES, GameCreated, TurnTimedOut
from domain.table.state import Table
from domain.table.timing import after_command
from infra.errors import Unavailable
from infra.eventlog import streams
from infra.eventlog.event_store import Record
from infra.eventlog.feed import feed_faults
from infra.eventlog.typed_texts import CommandRef
from infra.postgres.database import Database
from projections.commits import Commit
from projections.runner import Runner
from services.play.materials import sealed

GAMES_AT_ONCE = 20
READ_SECONDS = 120
CACHED_MATERIALS = 16


class _Pinned(NamedTuple):
    content: object = None
    is_blanked: bool = False


class _Fault(Exception):
    """Ends the check of one game, since all that follows in it rests on the event at fault."""

    def __init__(self, version: int, cause: str) -> None:
        super().__init__(f"version {version}: {cause}")


class Verification:
    def __init__(self, log: Database, runners: Iterable[Runner]) -> None:
        self._log = log
        self._runners = runners
        self._materials: LRUCache[str, _Pinned] = LRUCache(CACHED_MATERIALS)
        self.games = 0
        self.events = 0
        self.on_trust: Counter[str] = Counter()

    async def faults(self) -> AsyncIterator[str]:
        """Each as one line, as soon as it is found."""
        async for fault in self._in_games():
            yield fault
        for fault in await feed_faults(self._log, [event.__name__ for event in MILESTONES]):
            yield fault
        for runner in self._runners:
            for fault in await _in_projection(runner):
                yield fault

    async def _in_games(self) -> AsyncIterator[str]:
        last = streams.BEFORE_ALL_GAMES
        while True:
            async with self._log.connection(READ_SECONDS) as connection:
                versions = await streams.games_after(connection, last, GAMES_AT_ONCE)
                records = await streams.read_streams(connection, versions)
                texts = await streams.typed_texts_in(connection, list(versions))
            if not versions:
                return
            for last in versions:
                self.games += 1
                try:
                    await self._check_game(records[last], texts)
                except _Fault as fault:
                    yield f"Game {last}, {fault}."

    async def _check_game(self, records: Sequence[Record], texts: Mapping[CommandRef, str]) -> None:
        table: Table | None = None
        pinned = _Pinned()
        for record in records:
            commit = _decoded(record, table.version if table else 0)
            if table is None and isinstance(created := commit.events[0], GameCreated):
                pinned = await self._pinned_by(created)
            text = texts.get(CommandRef(commit.stream_id, commit.previous_version))
            finding = _finding(table, commit, pinned, text)
            if finding.fault:
                raise _Fault(commit.previous_version + 1 + finding.offset, finding.fault)
            if finding.on_trust:
                self.on_trust[finding.on_trust] += 1
            table = after_command(table, commit.events, commit.actor, commit.at)
            self.events += len(commit.events)

    async def _pinned_by(self, created: GameCreated[Any]) -> _Pinned:
        game = game_of(created.options)
        if created.rules_version not in game.rules:
            raise _Fault(
                1, f"this release does not have version {created.rules_version} of its rules"
            )
        if created.material is None:
            return _Pinned()
        content_hash = created.material.hash
        if content_hash not in self._materials:
            async with self._log.connection(READ_SECONDS) as connection:
                found = await streams.stored_material(connection, content_hash)
            if found is None:
                raise _Fault(1, "the pack that it pinned is missing")
            try:
                pinned = _Pinned(json.decode(found[0], type=game.material), is_blanked=found[1])
            except DecodeError:
                raise _Fault(1, "the pack that it pinned cannot be read") from None
            if not pinned.is_blanked and sealed(pinned.content)[0] != content_hash:
                raise _Fault(1, "the pack that it pinned has been changed")
            self._materials[content_hash] = pinned
        return self._materials[content_hash]


def _decoded(record: Record, version: int) -> Commit:
    if record.previous_version != version:
        raise _Fault(version + 1, f"a gap, as the log goes on after {record.previous_version}")
    try:
        return Commit.from_record(record, TABLE)
    except DecodeError as error:
        raise _Fault(version + 1, f"the command cannot be read ({error})") from None


def _finding(
    before: Table | None, commit: Commit, pinned: _Pinned, text: str | None
) -> Discrepancy:
    deadline = before.deadline if before else None
    if isinstance(commit.events[0], TurnTimedOut) and deadline and commit.at < deadline:
        return Discrepancy("the clock had not run out")
    words = None if pinned.is_blanked else pinned.content
    by_bot = isinstance(commit.actor, Bot) and commit.actor.level is not None
    evidence = Evidence(by_bot, text, words)
    try:
        return audit(before, commit.actor, commit.events, pinned.content, evidence)
    except Exception as error:  # noqa: BLE001 (the rules trust the log, and a forged one can break them)
        return Discrepancy(f"the rules cannot follow this command ({type(error).__name__})")


async def _in_projection(runner: Runner) -> list[str]:
    try:
        differences = await runner.differences()
    except Unavailable:
        raise
    except Exception as error:  # noqa: BLE001 (as above)
        return [f"Projection {runner.name} cannot be compared with a fresh fold: {error!r}."]
    return [
        f"Projection {runner.name} differs from a fresh fold in {rows} of the rows of {table}."
        f" Run: tablee rebuild {runner.name}"
        for table, rows in differences.items()
    ]
