"""The `lessonUpdates` subscription.

A device follows the lesson's snapshot, which no move changes. A teacher also follows the games'
histories, which are in memory.
"""

import asyncio
from collections.abc import AsyncGenerator, Hashable, Iterable
from contextlib import ExitStack, aclosing, suppress
from typing import NamedTuple, Self

from domain.actors import PlayerId
from domain.lesson.attendance import SENT_AWAY
from domain.table.state import Table
from infra.redis.presence_counts import PresenceCounts
from services.classes.answers import Answers
from services.lessons.latest_answers import LatestAnswers
from services.lessons.live_snapshots import Changes, LiveSnapshots
from services.lessons.log import NO_SUCH_LESSON
from services.lessons.snapshots import COUNT_PREFIX, LessonSnapshot, Snapshots
from services.lessons.views import LessonView, TableView
from services.runtime.errors import Refused
from services.runtime.waiting import first_of
from services.streams.histories import LiveHistory
from services.streams.relay import Relay

MOVES_SPACING_SECONDS = 0.5


class LessonUpdate(NamedTuple):
    view: LessonView
    changed_tables: list[TableView]
    answers: LatestAnswers

    @classmethod
    def whole(cls, view: LessonView, answers: Answers) -> Self:
        return cls(view, view.tables, LatestAnswers(answers))


class LessonUpdates:
    def __init__(
        self,
        snapshots: Snapshots,
        live: LiveSnapshots,
        answers: Answers,
        game_relay: Relay,
        presence_counts: PresenceCounts,
    ) -> None:
        self._snapshots = snapshots
        self._live = live
        self._answers = answers
        self._game_relay = game_relay
        self._presence_counts = presence_counts

    async def updates(
        self, lesson_id: str, player: PlayerId | None
    ) -> AsyncGenerator[LessonUpdate, None]:
        # Checked first, so that a stranger wakes nobody.
        teaches = _view(await self._snapshots.read(lesson_id), player).teaches
        follow = self._for_teacher if teaches else self._for_device
        async with (
            self._live.following(lesson_id) as (snapshot, changes),
            aclosing(follow(snapshot, changes, player)) as updates,
        ):
            async for update in updates:
                yield update

    async def _for_device(
        self, snapshot: LessonSnapshot, changes: Changes, device: PlayerId | None
    ) -> AsyncGenerator[LessonUpdate, None]:
        sent: Hashable = None
        with self._presence_counts.counting(COUNT_PREFIX + snapshot.id, device or ""):
            while True:
                view, is_last = _view(snapshot, device), _is_over(snapshot)
                if (key := view.device_key) != sent:
                    sent = key
                    yield LessonUpdate.whole(view, self._answers)
                if is_last:
                    return
                snapshot = await anext(changes)

    async def _for_teacher(
        self, snapshot: LessonSnapshot, changes: Changes, teacher: PlayerId | None
    ) -> AsyncGenerator[LessonUpdate, None]:
        sent: set[Hashable] = set()
        answers = LatestAnswers(self._answers)
        with ExitStack() as followed:
            while True:
                view, is_last = _view(snapshot, teacher), _is_over(snapshot)
                games = snapshot.games.values()
                versions = {game: game.version for game in games if not game.state.has_ended}
                self._follow_only(followed, versions)
                changed = [table for table in view.tables if table.game.position not in sent]
                sent = {table.game.position for table in view.tables}
                yield LessonUpdate(view, changed, answers)
                if is_last:
                    return
                await _next_news(changes, versions)
                if changes.is_behind:
                    revision, snapshot = snapshot.revision, await anext(changes)
                    if snapshot.revision != revision:
                        answers = LatestAnswers(self._answers)

    def _follow_only(self, followed: ExitStack, games: Iterable[LiveHistory[Table]]) -> None:
        with followed.pop_all():  # released last, so that a game that stays is never dropped
            for game in games:
                followed.enter_context(self._game_relay.following(game.stream_id))


async def _next_news(changes: Changes, versions: dict[LiveHistory[Table], int]) -> None:
    """A change of the lesson is news at once. Moves are gathered for a moment."""
    with suppress(TimeoutError):
        async with asyncio.timeout(MOVES_SPACING_SECONDS):
            await changes.wait()
    if not changes.is_behind and all(game.version == seen for game, seen in versions.items()):
        await first_of(changes.wait(), *(it.wait_beyond(seen) for it, seen in versions.items()))


def _view(snapshot: LessonSnapshot | None, player: PlayerId | None) -> LessonView:
    if snapshot and (view := LessonView.of(snapshot, player)):
        return view
    raise Refused(
        SENT_AWAY if snapshot and snapshot.lesson.has_sent_away(player) else NO_SUCH_LESSON
    )


def _is_over(snapshot: LessonSnapshot) -> bool:
    lesson = snapshot.lesson
    games = (snapshot.games.get(table.number) for table in lesson.running_tables)
    return lesson.has_ended and (
        not lesson.unchecked or all(g and g.state.has_ended for g in games)
    )
