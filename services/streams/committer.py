"""Takes a decision to the log: decide, append, and decide again if another command came first."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple

import structlog
from msgspec import Struct

from domain.actors import Actor
from domain.aggregate import State
from domain.game import Event
from domain.refusals import Refusal, RefusalCode
from infra.errors import Unavailable
from infra.eventlog.event_store import Append
from infra.eventlog.group_commit import GroupCommit
from infra.monitoring import metrics
from infra.postgres.clock import DatabaseClock
from projections.commits import Commit, Receipt
from projections.history import History, Step
from services.runtime.overload import LoadShedder
from services.streams.histories import Histories, LiveHistory
from services.streams.relay import Relay

log = structlog.get_logger()

MAX_RACES = 20
DEADLINE_SECONDS = 4.0
WARNING_SPACING_SECONDS = 60.0

OUTCOME_UNKNOWN = Refusal(
    RefusalCode.UNAVAILABLE,
    "OUTCOME_UNKNOWN",
    "The database did not answer, so the outcome is unknown."
    " Send the command again with the same commandId.",
)


class Decision(Struct, frozen=True):
    actor: Actor
    events: Sequence[Event]
    receipt: Receipt | None = None
    typed_text: str | None = None
    at: datetime | None = None  # the commit's time, if the decision depended on it


class Effects(NamedTuple):
    """What a command brings about, beside its events."""

    due_at: datetime | None = None  # when the stream's timer must fire, if no command comes first
    enters_feed: bool = False
    on_commit: Callable[[], None] | None = None  # lost if the process dies, unlike the timer


class Committed(NamedTuple, Generic[State]):
    history: History[State]
    commit: Commit
    is_repeat: bool = False


# For a retry, a decider returns the earlier Commit.
Decider = Callable[[History[State]], Awaitable[Decision | Commit | Refusal]]
_Answer = asyncio.Future[Committed[State] | Refusal]


class Committer(Generic[State]):
    def __init__(
        self,
        histories: Histories[State],
        writer: GroupCommit,
        relay: Relay,
        effects_of: Callable[[Step[State]], Effects],
        rollout_gate: Callable[[Sequence[Event]], Refusal | None],
        load: LoadShedder,
        clock: DatabaseClock,
    ) -> None:
        self.stream_type = histories.stream_type
        self._histories = histories
        self._writer = writer
        self._relay = relay
        self._effects_of = effects_of
        self._rollout_gate = rollout_gate
        self._load = load
        self._clock = clock
        self._in_flight: set[asyncio.Task[None]] = set()
        self._warns_again_at = 0.0

    async def commit(self, stream_id: str, decide: Decider[State]) -> Committed[State] | Refusal:
        """Goes on if the caller has gone, so that what is committed is also published."""
        answer: _Answer[State] = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._answer(stream_id, decide, answer))
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        return await answer

    async def drain(self) -> None:
        if self._in_flight:
            await asyncio.wait(self._in_flight)

    async def _answer(self, stream_id: str, decide: Decider[State], answer: _Answer[State]) -> None:
        """Unlike `shield`, it wakes the caller in the same turn of the loop as the watchers."""
        began, name = time.monotonic(), "failed"
        try:
            outcome = await self._decide_and_append(stream_id, decide)
            name = _name_of(outcome)
            if not answer.cancelled():
                answer.set_result(outcome)
        except Exception as error:
            if answer.cancelled():
                raise
            answer.set_exception(error)
        finally:
            if not answer.done():  # this task itself was cancelled
                answer.cancel()
            seconds = time.monotonic() - began
            metrics.COMMANDS[name].inc()
            metrics.COMMAND_SECONDS.observe(seconds)
            if name == "accepted":
                self._load.note_accepted_command(seconds)

    async def _decide_and_append(
        self, stream_id: str, decide: Decider[State]
    ) -> Committed[State] | Refusal:
        history = self._histories.get(stream_id)
        try:
            # The lock only saves retries within this process. The append decides who wins a race.
            async with asyncio.timeout(DEADLINE_SECONDS), history.deciding:
                # The first try trusts the cache, as the append fails if that differs from the log.
                for tries in range(MAX_RACES):
                    if outcome := await self._try(history, decide, is_current=tries > 0):
                        return outcome
                    history = await self._histories.read(stream_id)
        except (Unavailable, TimeoutError) as error:
            self._report_unknown(stream_id, error)
        return OUTCOME_UNKNOWN

    def _report_unknown(self, stream_id: str, error: Exception) -> None:
        """An outage fails every command alike, so only one a minute is logged as a warning."""
        report = log.debug
        if time.monotonic() >= self._warns_again_at:
            self._warns_again_at = time.monotonic() + WARNING_SPACING_SECONDS
            report = log.warning
        stream = {self.stream_type: stream_id}
        report("A command's outcome is unknown", **stream, cause=repr(error))

    async def _try(
        self, history: LiveHistory[State], decide: Decider[State], *, is_current: bool
    ) -> Committed[State] | Refusal | None:
        version = history.version
        decision = await decide(history)
        if history.version != version:  # it grew while the decider was waiting
            return None
        if isinstance(decision, Decision):
            return self._rollout_gate(decision.events) or await self._append(history, decision)
        if not is_current:
            return None
        return Committed(history, decision, True) if isinstance(decision, Commit) else decision

    async def _append(
        self, history: LiveHistory[State], decision: Decision
    ) -> Committed[State] | None:
        events = tuple(decision.events)
        now = decision.at or self._clock.now()
        commit = Commit(
            history.stream_id, history.version, now, decision.actor, events, decision.receipt
        )
        step = history.step_for(commit)
        record = commit.to_record()
        due_at, enters_feed, on_commit = self._effects_of(step)
        append = Append(record, enters_feed, decision.typed_text, due_at, history.last_at)
        if not await self._writer.append(append):
            return None
        self._histories.add(history, step)
        self._relay.publish(record, append.previous_at)
        if on_commit:
            on_commit()
        # Redis may have just delivered a command of this version that a failover has lost.
        if not history.holds(commit.version, commit.at):
            history = await self._histories.read(history.stream_id)
        return Committed(history, commit)


def _name_of(outcome: Committed[Any] | Refusal) -> str:
    if isinstance(outcome, Committed):
        return "repeated" if outcome.is_repeat else "accepted"
    return "unavailable" if outcome.code is RefusalCode.UNAVAILABLE else "refused"
