"""What the server itself must next do for a game, and when."""

import asyncio
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from domain.table.bots import bot_to_move, pause_seconds
from domain.table.state import Table
from infra.postgres.clock import DatabaseClock
from infra.settings import Settings

# The replica that commits a move also wakes the bot. The timer is for when that replica dies.
BACKSTOP = timedelta(seconds=2)
# Replicas agree more closely than this, so a time further ahead was told by a wrong clock.
LEEWAY = timedelta(seconds=3)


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
        return self.at + BACKSTOP if self.task is Task.MOVE_BOT else self.at


class Schedule:
    def __init__(self, settings: Settings, clock: DatabaseClock) -> None:
        self._settings = settings
        self._clock = clock
        self.bots_awake: asyncio.Queue[str] = asyncio.Queue()  # by game; one entry for each move

    def due_task(self, table: Table) -> DueTask | None:
        if table.has_ended or table.timing is None:
            return None
        now, last = self._clock.now(), table.timing.last_command_at
        if bot_to_move(table):  # before the clock, so that a bot never times out
            at = now if last > now + LEEWAY else last + timedelta(seconds=self._pause(table))
            return DueTask(Task.MOVE_BOT, at)
        if table.deadline:
            if table.deadline > now + timedelta(seconds=table.terms.turn_seconds) + LEEWAY:
                return DueTask(Task.RESET_CLOCK, now)
            return DueTask(Task.TIME_OUT, table.deadline)
        settings = self._settings
        idle = settings.public_idle_seconds if table.is_public else settings.private_idle_seconds
        return DueTask(Task.ABORT_IDLE, last + timedelta(seconds=idle))

    def wake_bot(self, game_id: str, due_task: DueTask | None) -> None:
        if due_task and due_task.task is Task.MOVE_BOT:
            # The margin covers the loop's timers, which are rounded to a millisecond.
            delay = (due_task.at - self._clock.now()).total_seconds() + 0.002
            asyncio.get_running_loop().call_later(delay, self.bots_awake.put_nowait, game_id)

    def _pause(self, table: Table) -> float:
        pause = pause_seconds(table) * self._settings.bot_pace
        # Three bots may have to answer within one clock.
        return min(pause, table.terms.turn_seconds / 4) if table.terms.turn_seconds else pause
