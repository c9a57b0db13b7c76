"""What the server itself must next do for a game, and when."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from domain.table.bots import bot_to_move, pause_seconds
from domain.table.events import has_milestone
from domain.table.state import Table
from infra.postgres.clock import DatabaseClock
from infra.settings import Settings
from projections.history import Step
from projections.runner import Runner
from services.streams.committer import Effects

# The replica that commits a move also wakes the bot. The timer is for when that replica dies.
BOT_TIMER_DELAY = timedelta(seconds=2)
# Replicas' clocks agree within this, so a time further ahead came from a wrong clock.
CLOCK_TOLERANCE = timedelta(seconds=3)


class Task(Enum):
    MOVE_BOT = auto()
    TIME_OUT = auto()
    RESET_CLOCK = auto()
    ABORT_IDLE = auto()


class DueTask(NamedTuple):
    task: Task
    at: datetime

    @property
    def timer_at(self) -> datetime:
        return self.at + BOT_TIMER_DELAY if self.task is Task.MOVE_BOT else self.at


class Schedule:
    def __init__(self, settings: Settings, clock: DatabaseClock, runners: Sequence[Runner]) -> None:
        self._settings = settings
        self._clock = clock
        self._runners = runners
        self.due_bots: asyncio.Queue[str] = asyncio.Queue()  # by game; one entry for each move

    def effects_of(self, step: Step[Table]) -> Effects:
        commit, table = step
        due_task = self.due_task(table)
        is_milestone = has_milestone(commit.events)
        wake = partial(self._wake_workers, commit.stream_id, due_task, is_milestone)
        return Effects(due_task.timer_at if due_task else None, is_milestone, wake)

    def due_task(self, table: Table) -> DueTask | None:
        if table.has_ended or table.timing is None:
            return None
        now, last = self._clock.now(), table.timing.last_command_at
        if bot_to_move(table):  # checked before the turn clock, so that a bot never times out
            at = (
                now
                if last > now + CLOCK_TOLERANCE
                else last + timedelta(seconds=self._pause(table))
            )
            return DueTask(Task.MOVE_BOT, at)
        if table.deadline:
            if table.deadline > now + timedelta(seconds=table.terms.turn_seconds) + CLOCK_TOLERANCE:
                return DueTask(Task.RESET_CLOCK, now)
            return DueTask(Task.TIME_OUT, table.deadline)
        settings = self._settings
        idle = settings.public_idle_seconds if table.is_public else settings.private_idle_seconds
        return DueTask(Task.ABORT_IDLE, last + timedelta(seconds=idle))

    def _wake_workers(self, game_id: str, due_task: DueTask | None, is_milestone: bool) -> None:
        if due_task and due_task.task is Task.MOVE_BOT:
            # The margin covers the loop's timers, which are rounded to a millisecond.
            delay = (due_task.at - self._clock.now()).total_seconds() + 0.002
            asyncio.get_running_loop().call_later(delay, self.due_bots.put_nowait, game_id)
        if is_milestone:
            for runner in self._runners:
                runner.wake()

    def _pause(self, table: Table) -> float:
        pause = pause_seconds(table) * self._settings.bot_pace
        # Three bots may have to answer within one turn's time limit.
        return min(pause, table.terms.turn_seconds / 4) if table.terms.turn_seconds else pause
