"""Does what a lesson's timer is due for: locking, dealing, ending, and checking its tables."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from domain.actors import Clock, Matchmaker
from domain.lesson.commands import Command, Dismiss, End, Lock, NoteChecked, Tick
from domain.lesson.decide import decide
from domain.lesson.events import LessonLocked, TableDealt
from domain.lesson.state import Lesson
from domain.lesson.timing import due_at
from domain.refusals import Refusal
from infra.errors import Unavailable
from infra.eventlog.timers import DueStream, Timers
from infra.postgres.clock import DatabaseClock
from projections.commits import Commit
from projections.history import History, Step
from services.classes.directory import Directory
from services.lessons.log import NO_SUCH_LESSON
from services.lessons.tables import LessonTables
from services.site.state import MAINTENANCE_RECHECK, Site
from services.streams.committer import Decision, Effects
from services.streams.timer_loop import handle_each


class LessonEffects:
    """What follows each commit on the replica that made it."""

    def __init__(self, announce: Callable[[str], None]) -> None:
        self._announce = announce
        self._to_reconcile: asyncio.Queue[str] = asyncio.Queue()

    def of(self, step: Step[Lesson]) -> Effects:
        return Effects(due_at(step.state, step.commit.at), on_commit=partial(self._after, step))

    async def to_reconcile(self) -> AsyncIterator[DueStream]:
        while True:
            yield DueStream("lesson", await self._to_reconcile.get())

    def _after(self, step: Step[Lesson]) -> None:
        commit, lesson = step
        self._announce(commit.stream_id)
        if lesson.unchecked and lesson.unchecked.since == commit.at:
            self._to_reconcile.put_nowait(commit.stream_id)


class LessonTimekeeper:
    def __init__(
        self,
        effects: LessonEffects,
        tables: LessonTables,
        directory: Directory,
        timers: Timers,
        site: Site,
        clock: DatabaseClock,
    ) -> None:
        self._effects = effects
        self._tables = tables
        self._directory = directory
        self._timers = timers
        self._site = site
        self._clock = clock

    async def run(self) -> None:
        await handle_each(self._effects.to_reconcile(), self._reconcile)

    async def _reconcile(self, due: DueStream) -> None:
        with suppress(Unavailable):  # the check finishes it
            await self._tables.reconcile(due.stream_id)

    async def decide_on_timer(self, history: History[Lesson]) -> Decision | Commit | Refusal:
        if not history.steps:
            return NO_SUCH_LESSON
        lesson, version, now = history.state, history.version, self._clock.now()
        tick = self._decision(lesson, Tick())
        if tick and not self._must_wait(tick):
            return tick
        if tick and LessonLocked() in tick.events and (lock := self._decision(lesson, Lock())):
            return lock  # only the tables wait: the names must not stay open meanwhile (C3)
        if self._decision(lesson, NoteChecked()):
            can_open = await self._tables.reconcile(history.stream_id)
            repair = None if lesson.has_ended else await self._repair(lesson, can_open=can_open)
            if decision := self._decision(lesson, repair or NoteChecked()):
                return decision
        if later := due_at(lesson, now):
            later = max(later, now + MAINTENANCE_RECHECK) if tick else later
            await self._timers.postpone(history.stream_id, version, later)
        return history.steps[-1].commit

    def _must_wait(self, tick: Decision) -> bool:
        deals = any(isinstance(event, TableDealt) for event in tick.events)
        return deals and self._site.state.is_in_maintenance

    async def _repair(self, lesson: Lesson, *, can_open: bool) -> End | Dismiss | None:
        """For an erasure that crossed a command, and so was missed when it was announced."""
        roster = (await self._directory.rosters([lesson.class_id])).get(lesson.class_id)
        if roster is None or not can_open:
            return End()
        known = {pupil.id for pupil in roster[1]}
        erased = (pupil for pupil in (*lesson.present, *lesson.freed) if pupil not in known)
        return next(map(Dismiss, erased), None)

    def _decision(self, lesson: Lesson, command: Command) -> Decision | None:
        now = self._clock.now()
        events = decide(lesson, command, now)
        if isinstance(events, Refusal) or not events:
            return None
        actor = Clock() if isinstance(command, Tick | NoteChecked) else Matchmaker()
        return Decision(actor, events, at=now)
