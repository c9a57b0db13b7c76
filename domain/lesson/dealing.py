"""Who sits with whom (C7), and how long they wait for it (C8)."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, count

from domain.actors import PlayerId
from domain.lesson.limits import LONE_WAIT, MAX_TABLES, SHORT_WAIT
from domain.lesson.state import Lesson, LessonStatus

Group = tuple[str, ...]  # pupils


def deal(by_device: Sequence[Group], size: int) -> list[Group]:
    """Joins devices into as few tables as `size` allows, and those as evenly as can be."""
    full = [pupils for pupils in by_device if len(pupils) >= size]
    small = sorted((pupils for pupils in by_device if len(pupils) < size), key=len, reverse=True)
    fewest = -(-sum(map(len, small)) // size)
    spreads = (_spread(small, tables) for tables in count(fewest))
    return full + next(each for each in spreads if all(len(table) <= size for table in each))


def _spread(largest_first: Sequence[Group], table_count: int) -> list[Group]:
    """Each goes to the emptiest table. With at most four seats to a table, nothing does better."""
    tables: list[Group] = [()] * table_count
    for pupils in largest_first:
        tables[tables.index(min(tables, key=len))] += pupils
    return tables


def first_deal(lesson: Lesson) -> list[Group]:
    """The teacher's groups, then the other devices. A group that has outgrown a table is undone."""
    rest = {lesson.devices[device].number: group for device, group in _waiting(lesson).items()}
    groups = []
    for devices in lesson.groups:
        pupils = tuple(chain.from_iterable(rest.get(number, ()) for number in devices))
        if 0 < len(pupils) <= lesson.game.max_seats:
            groups.append(pupils)
            rest = {number: group for number, group in rest.items() if number not in devices}
    return groups + deal([rest[number] for number in sorted(rest)], lesson.choices.table_size)


def later_deal(lesson: Lesson, now: datetime) -> list[Group]:
    """The tables to open now, for pupils who came late or whose game has ended."""
    if lesson.status is not LessonStatus.PLAYING:
        return []
    ready = [group for group in _waiting(lesson).values() if not _is_cheering(lesson, group, now)]
    groups = deal(ready, lesson.choices.table_size)
    due = [group for group in groups if now >= _since(lesson, group) + _patience(lesson, group)]
    return due[: MAX_TABLES - len(lesson.tables)]


def next_deal_at(lesson: Lesson, now: datetime) -> datetime | None:
    """The first moment from now at which `later_deal` gives a table."""
    moments = sorted({now, *(at for at in _ends_of_waits(lesson) if at > now)})
    return next((at for at in moments if later_deal(lesson, at)), None)


def _ends_of_waits(lesson: Lesson) -> Iterator[datetime]:
    for wait in lesson.waiting.values():
        yield from (wait.since, wait.since + SHORT_WAIT, wait.since + LONE_WAIT)


def _waiting(lesson: Lesson) -> dict[PlayerId, Group]:
    by_device: dict[PlayerId, Group] = {}
    for pupil in lesson.waiting:
        device = lesson.present[pupil]
        by_device[device] = (*by_device.get(device, ()), pupil)
    return by_device


def _is_cheering(lesson: Lesson, group: Group, now: datetime) -> bool:
    follows_game = any(lesson.waiting[pupil].follows_game for pupil in group)
    return follows_game and now < _since(lesson, group) + SHORT_WAIT


def _since(lesson: Lesson, pupils: Iterable[str]) -> datetime:
    return min(lesson.waiting[pupil].since for pupil in pupils)


def _patience(lesson: Lesson, group: Group) -> timedelta:
    if len(group) >= lesson.choices.table_size:
        return timedelta()
    return SHORT_WAIT if len(group) > 1 else LONE_WAIT
