"""Keeps one snapshot of each lesson that is followed, for all its subscribers in this process."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from infra.redis.bus import Bus
from infra.redis.presence_counts import PresenceCounts
from infra.redis.topics import Topics
from services.lessons.log import NO_SUCH_LESSON
from services.lessons.snapshots import COUNT_PREFIX, LessonSnapshot, Snapshots
from services.runtime.errors import Refused
from services.runtime.live_values import Follower, LiveValues

BACKSTOP_SECONDS = 3.0

Changes = Follower[str, LessonSnapshot]


class LiveSnapshots:
    """A snapshot's `revision` rises when a subscriber comes, and when the class changes.

    So a subscriber can wait for one that was read after it came, and a teacher's screen hears of
    what no snapshot holds, such as an overruled verdict.
    """

    def __init__(self, snapshots: Snapshots, presence_counts: PresenceCounts, bus: Bus) -> None:
        self._snapshots = snapshots
        self._values = LiveValues(self._read, backstop_seconds=BACKSTOP_SECONDS)
        self._news = Topics(bus, "lesson-news", self._values.mark_stale)
        self._class_news = Topics(bus, "lesson-class", self._revise)
        self._followers: Counter[str] = Counter()
        self._revisions: Counter[str] = Counter()
        presence_counts.on_change(self._on_count)
        presence_counts.on_replica_lost(self._values.mark_all_stale)

    def announce(self, lesson_id: str) -> None:
        """Tells every replica that the lesson has changed, or who sits at its tables."""
        self._news.publish(lesson_id)

    def announce_class(self, lesson_id: str) -> None:
        self._class_news.publish(lesson_id)

    @asynccontextmanager
    async def following(self, lesson_id: str) -> AsyncIterator[tuple[LessonSnapshot, Changes]]:
        """The lesson as it stands, and its later snapshots."""
        self._followers[lesson_id] += 1
        self._news.listen(lesson_id)
        self._class_news.listen(lesson_id)
        try:
            with self._values.follow(lesson_id) as changes:
                self._revise(lesson_id)
                wanted = self._revisions[lesson_id]
                while (snapshot := await anext(changes)).revision < wanted:
                    pass
                yield snapshot, changes
        finally:
            self._news.stop_listening(lesson_id)
            self._class_news.stop_listening(lesson_id)
            self._followers[lesson_id] -= 1
            if not self._followers[lesson_id]:
                del self._followers[lesson_id], self._revisions[lesson_id]

    def _revise(self, lesson_id: str) -> None:
        if lesson_id in self._followers:
            self._revisions[lesson_id] += 1
            self._values.mark_stale(lesson_id)

    def _on_count(self, name: str) -> None:
        if name.startswith(COUNT_PREFIX):
            self.announce(name.removeprefix(COUNT_PREFIX))

    async def _read(self, lesson_ids: list[str]) -> dict[str, LessonSnapshot | Exception]:
        revisions = {id_: self._revisions[id_] for id_ in lesson_ids}
        found = await self._snapshots.read_each(lesson_ids)
        return {
            id_: replace(found[id_], revision=revision) if id_ in found else Refused(NO_SUCH_LESSON)
            for id_, revision in revisions.items()
        }
