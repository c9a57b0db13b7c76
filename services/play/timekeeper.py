"""Acts for games when nobody else does: moves bots, runs out clocks, aborts idle tables."""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from functools import partial

from domain.actors import Bot, Clock
from domain.game import Event
from domain.refusals import Refusal
from domain.table.bots import bot_move, bot_to_move
from domain.table.decide import decide
from domain.table.events import AbortReason, GameAborted
from domain.table.state import Table
from domain.table.timeouts import decide_extension, decide_timeout
from infra.eventlog.timers import DueStream, Timers
from infra.postgres.clock import DatabaseClock
from projections.history import History
from services.play.materials import Materials
from services.play.schedule import Schedule, Task
from services.streams.committer import Committer, Decision
from services.streams.timer_loop import TimerLoop, handle_each

TOO_LATE = timedelta(seconds=30)

_NOT_DUE = Refusal.wrong_phase("NOTHING_DUE", "Nothing is due.")


class Timekeeper:
    """Decides what is due from the game as it stands, so two replicas never do the same twice."""

    def __init__(
        self,
        timers: Timers,
        timer_loop: TimerLoop,
        schedule: Schedule,
        committer: Committer[Table],
        materials: Materials,
        clock: DatabaseClock,
    ) -> None:
        self._timers = timers
        self._timer_loop = timer_loop
        self._schedule = schedule
        self._committer = committer
        self._materials = materials
        self._clock = clock

    async def decide_on_timer(self, history: History[Table]) -> Decision | Refusal:
        return await self._decide(history, by_timer=True)

    async def run_bots(self) -> None:
        decide = partial(self._decide, by_timer=False)
        await handle_each(
            self._bots_due(), lambda due: self._committer.commit(due.stream_id, decide)
        )

    async def _bots_due(self) -> AsyncIterator[DueStream]:
        while True:
            yield DueStream(self._committer.stream_type, await self._schedule.due_bots.get())
            await asyncio.sleep(0)  # lets people's requests in between two bots' thinking

    async def _decide(self, history: History[Table], *, by_timer: bool) -> Decision | Refusal:
        due_task = self._schedule.due_task(history.state) if history.steps else None
        # Only a timer may time a player out, as claiming it first puts any outage on record.
        if due_task is None or not (by_timer or due_task.task is Task.MOVE_BOT):
            return _NOT_DUE
        table, now = history.state, self._clock.now()
        match due_task.task:
            case Task.ABORT_IDLE:
                return await self._abort_if_idle(history, due_task.at)
            case _ if due_task.at > now:
                return _NOT_DUE
            case Task.MOVE_BOT:
                return await self._move_bot(table)
            case Task.RESET_CLOCK:
                return Decision(Clock(), decide_extension(table, timedelta(), now))
            case Task.TIME_OUT:
                return Decision(Clock(), await self._time_out(table, now), at=now)

    async def _abort_if_idle(self, history: History[Table], due_at: datetime) -> Decision | Refusal:
        """A table is not idle while nobody can reach it."""
        if await self._timer_loop.has_run_out(history, history.steps[-1].commit.at, due_at):
            return Decision(Clock(), [GameAborted(AbortReason.IDLE)])
        return _NOT_DUE

    async def _move_bot(self, table: Table) -> Decision:
        seat = bot_to_move(table)
        assert seat is not None
        assert seat.bot_level is not None
        material = await self._materials.pinned_by(table)
        events = decide(table, bot_move(table, seat), seat.player, material)
        if isinstance(events, Refusal):
            raise RuntimeError(f"a bot's move was refused: {events.code}")
        return Decision(Bot(seat.player, seat.bot_level), events)

    async def _time_out(self, table: Table, now: datetime) -> list[Event]:
        assert table.timing and table.timing.clock_set_at and table.deadline  # noqa: PT018
        if lost := await self._timers.time_lost(table.timing.clock_set_at, table.deadline):
            return decide_extension(table, lost, now)
        # A full disk refuses moves but not the heartbeat, so no outage is on record.
        # Whatever delayed this timeout so long will have blocked the player too.
        if now - table.deadline > TOO_LATE:
            return decide_extension(table, now - table.timing.clock_set_at, now)
        return decide_timeout(table, await self._materials.pinned_by(table))
