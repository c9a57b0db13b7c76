"""Builds, for each aggregate that a capability adds, what reads and writes its streams."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from domain.aggregate import Aggregate, State
from infra.eventlog.event_store import EventStore
from infra.eventlog.group_commit import GroupCommit
from infra.eventlog.timers import Timers
from projections.history import Step
from services.runtime.wiring import Job, RuntimeServices
from services.streams.committer import Committer, Effects
from services.streams.histories import Histories
from services.streams.relay import Relay
from services.streams.timer_loop import TimerLoop


class Streams(NamedTuple, Generic[State]):
    """Those of one aggregate."""

    histories: Histories[State]
    relay: Relay
    committer: Committer[State]


class StreamServices:
    def __init__(self, runtime: RuntimeServices) -> None:
        self._runtime = runtime
        self._committers: dict[str, Committer[Any]] = {}  # by stream type
        self.timer_loop = TimerLoop(Timers(runtime.database), runtime.clock)
        self.write_jobs: list[Job] = []
        self.jobs: list[Job] = [self.timer_loop.run]

    def add(
        self, aggregate: Aggregate[State], effects_of: Callable[[Step[State]], Effects]
    ) -> Streams[State]:
        """Call it while the services are built, before their jobs start."""
        runtime, stream_type = self._runtime, aggregate.stream_type
        if stream_type in self._committers:
            raise ValueError(f"two aggregates have the stream type {stream_type!r}")
        reader = EventStore(runtime.database, stream_type)
        writer = GroupCommit(EventStore(runtime.appending, stream_type))
        histories = Histories(aggregate, reader, runtime.settings.cached_commands)
        relay = Relay(runtime.bus, histories, lambda: runtime.rollout.is_alone)
        gate = runtime.rollout.gate_for(aggregate)
        committer = Committer(
            histories, writer, relay, effects_of, gate, runtime.load, runtime.clock
        )
        self._committers[stream_type] = committer
        self.write_jobs.append(writer.run)
        self.jobs.append(relay.run)
        return Streams(histories, relay, committer)

    async def drain(self) -> None:
        """Waits for the commands in flight."""
        for committer in self._committers.values():
            await committer.drain()
