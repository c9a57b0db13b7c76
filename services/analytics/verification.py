"""Checks the log against the rules and the seeds, and the projections against the log."""

from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple

from cachetools import LRUCache
from msgspec import DecodeError, json

from domain.actors import Bot, Clock
from domain.aggregate import Discrepancy
from domain.analysis import Evidence
from domain.registry import game_of
from domain.table.aggregate import TABLE
from domain.table.audit import audit
from domain.table.events import MILESTONES, GameCreated, TurnTimedOut
from domain.table.state import Table
from infra.errors import Unavailable
from infra.eventlog import game_logs
from infra.eventlog.feed import feed_faults
from infra.postgres.database import Database
from projections.commits import Commit
from projections.runner import Runner
from services.lessons.auditor import LessonAuditor
from services.play.materials import encode_material
from services.streams.verification import READ_SECONDS, Auditor, Fault, StreamVerification
from services.tournaments.auditor import TournamentAuditor

CACHED_MATERIALS = 16


class _Pinned(NamedTuple):
    content: object = None
    is_blanked: bool = False


class TableAuditor(Auditor[Table]):
    aggregate = TABLE

    def __init__(self, log: Database) -> None:
        super().__init__(log)
        self._materials: LRUCache[str, _Pinned] = LRUCache(CACHED_MATERIALS)
        self._pinned = _Pinned()
        self._texts: dict[int, str] = {}  # by the version that their command follows

    async def prepare(self, first: Commit) -> None:
        created = first.events[0]
        self._pinned = (
            await self._pinned_by(created) if isinstance(created, GameCreated) else _Pinned()
        )
        async with self._log.connection(READ_SECONDS) as connection:
            self._texts = await game_logs.typed_texts_in(connection, first.stream_id)

    def audit(self, before: Table | None, commit: Commit) -> Discrepancy:
        deadline = before.deadline if before else None
        is_timeout = isinstance(commit.actor, Clock) and isinstance(commit.events[0], TurnTimedOut)
        if is_timeout and deadline and commit.at < deadline:
            return Discrepancy("the clock had not run out")
        material, is_blanked = self._pinned
        by_bot = isinstance(commit.actor, Bot) and commit.actor.level is not None
        text = self._texts.get(commit.previous_version)
        evidence = Evidence(by_bot, text, None if is_blanked else material)
        return audit(before, commit.actor, commit.events, material, evidence)

    async def _pinned_by(self, created: GameCreated[Any]) -> _Pinned:
        game = game_of(created.options)
        if created.material is None:
            return _Pinned()
        content_hash = created.material.hash
        if content_hash not in self._materials:
            async with self._log.connection(READ_SECONDS) as connection:
                found = await game_logs.stored_material(connection, content_hash)
            if found is None:
                raise Fault(1, "the pack that it pinned is missing")
            try:
                pinned = _Pinned(json.decode(found[0], type=game.material), is_blanked=found[1])
            except DecodeError:
                raise Fault(1, "the pack that it pinned cannot be read") from None
            if not pinned.is_blanked and encode_material(pinned.content)[0] != content_hash:
                raise Fault(1, "the pack that it pinned has been changed")
            self._materials[content_hash] = pinned
        return self._materials[content_hash]


# One for each aggregate.
AUDITORS: list[type[Auditor[Any]]] = [TableAuditor, LessonAuditor, TournamentAuditor]


class Verification:
    def __init__(self, log: Database, runners: Iterable[Runner]) -> None:
        self._log = log
        self._runners = runners
        self.streams = StreamVerification(log, [auditor(log) for auditor in AUDITORS])

    async def faults(self) -> AsyncIterator[str]:
        """Each as one line, as soon as it is found."""
        async for fault in self.streams.faults():
            yield fault
        for fault in await feed_faults(self._log, [event.__name__ for event in MILESTONES]):
            yield fault
        for runner in self._runners:
            for fault in await _in_projection(runner):
                yield fault


async def _in_projection(runner: Runner) -> list[str]:
    try:
        differences = await runner.differences()
    except Unavailable:
        raise
    except Exception as error:  # noqa: BLE001 (a forged log can crash a projection)
        return [f"Projection {runner.name} cannot be compared with a fresh fold: {error!r}."]
    return [
        f"Projection {runner.name} differs from a fresh fold in {rows} of the rows of {table}."
        f" Run: tablee rebuild {runner.name}"
        for table, rows in differences.items()
    ]
