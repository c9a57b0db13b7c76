"""Replays every stream in the log, and has its aggregate's auditor check each command."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Any, Generic

from msgspec import DecodeError

from domain.aggregate import Aggregate, Discrepancy, State
from infra.eventlog.event_store import EventStore, Record, count_other_streams
from infra.postgres.database import Database
from projections.commits import Commit

STREAMS_AT_ONCE = 20
READ_SECONDS = 120


class Fault(Exception):
    """Ends the check of one stream, since all that follows in it rests on the event at fault."""

    def __init__(self, version: int, cause: str) -> None:
        super().__init__(f"version {version}: {cause}")


class Auditor(ABC, Generic[State]):
    """It is given one stream at a time: `prepare`, then `audit` for each command in order."""

    aggregate: Aggregate[State]

    def __init__(self, log: Database) -> None:
        self._log = log

    async def prepare(self, first: Commit) -> None:
        """Loads whatever the audit needs beside the stream itself. It may raise a `Fault`."""

    @abstractmethod
    def audit(self, before: State | None, commit: Commit) -> Discrepancy:
        """Decides the command again, and compares the result with the logged events."""


class StreamVerification:
    def __init__(self, log: Database, auditors: Sequence[Auditor[Any]]) -> None:
        self._log = log
        self._auditors = auditors
        self.checked = {auditor.aggregate.stream_type: 0 for auditor in auditors}
        self.events = 0
        self.on_trust: Counter[str] = Counter()

    async def faults(self) -> AsyncIterator[str]:
        """Each as one line, as soon as it is found."""
        for auditor in self._auditors:
            stream_type = auditor.aggregate.stream_type
            async for records in self._streams(stream_type):
                self.checked[stream_type] += 1
                try:
                    await self._check(auditor, records)
                except Fault as fault:
                    yield f"{stream_type.capitalize()} {records[0].stream_id}, {fault}."
        async with self._log.connection(READ_SECONDS) as connection:
            unchecked = await count_other_streams(connection, list(self.checked))
        for stream_type, count in unchecked.items():
            yield f"This release cannot check streams of type {stream_type}: {count:,} in the log."

    async def _streams(self, stream_type: str) -> AsyncIterator[list[Record]]:
        last = None
        while True:
            async with self._log.connection(READ_SECONDS) as connection:
                store = EventStore(connection, stream_type)
                stream_ids = await store.ids_after(last, STREAMS_AT_ONCE)
                records = await store.read(dict.fromkeys(stream_ids, 0))
            if not records:
                return
            streams = defaultdict(list)
            for record in records:
                streams[record.stream_id].append(record)
            for last in sorted(streams):
                yield streams[last]

    async def _check(self, auditor: Auditor[State], records: Sequence[Record]) -> None:
        state: State | None = None
        version = 0
        for record in records:
            commit = _decoded(record, version, auditor.aggregate)
            if version == 0:
                await auditor.prepare(commit)
            state = self._audited(auditor, state, commit)
            version = commit.version
            self.events += len(commit.events)

    def _audited(self, auditor: Auditor[State], before: State | None, commit: Commit) -> State:
        """Returns the state after the command."""
        try:
            finding = auditor.audit(before, commit)
            if finding.fault is None:
                if finding.on_trust:
                    self.on_trust[finding.on_trust] += 1
                return auditor.aggregate.evolve(before, commit.events, commit.actor, commit.at)
            cause, offset = finding.fault, finding.offset
        except Exception as error:  # noqa: BLE001 (the rules trust the log, so a forgery can crash them)
            cause, offset = f"the rules cannot follow this command ({type(error).__name__})", 0
        raise Fault(commit.previous_version + 1 + offset, cause)


def _decoded(record: Record, version: int, aggregate: Aggregate[Any]) -> Commit:
    if record.previous_version != version:
        raise Fault(version + 1, f"a gap, as the log goes on after {record.previous_version}")
    try:
        return Commit.from_record(record, aggregate)
    except DecodeError as error:
        raise Fault(version + 1, f"the command cannot be read ({error})") from None
