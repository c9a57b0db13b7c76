"""How events change a lesson. Nothing here validates: history is fact."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from msgspec.structs import replace

from domain.actors import Actor, PlayerId
from domain.game import Event
from domain.lesson import events as e
from domain.lesson.limits import LOCKS_AFTER
from domain.lesson.state import DealtSeat, DealtTable, Device, Lesson, LessonStatus, Unchecked, Wait

T = TypeVar("T")


def evolve(lesson: Lesson | None, events: Sequence[Event], actor: Actor, at: datetime) -> Lesson:
    for event in events:
        lesson = _opened(event, at) if lesson is None else _after(lesson, event, at)
    assert lesson is not None
    return replace(lesson, version=lesson.version + len(events))


def _opened(event: Event, at: datetime) -> Lesson:
    assert isinstance(event, e.LessonOpened)
    minutes = event.choices.minutes
    return Lesson(
        class_id=event.class_id,
        host=event.host,
        setup=event.setup,
        choices=event.choices,
        opened_at=at,
        time_left=timedelta(minutes=minutes) if minutes else None,
    )


def _after(lesson: Lesson, event: Event, at: datetime) -> Lesson:
    match event:
        case e.PupilsPicked():
            return _after_pick(lesson, event, at)
        case e.PupilFreed(pupil):
            return _freed(lesson, pupil, at)
        case e.PupilLeft(pupil):
            lesson = _with_seat(_absent(lesson, pupil), DealtSeat(pupil, None, has_left=True), at)
            return replace(lesson, seated=_without(lesson.seated, pupil))
        case e.DeviceSentAway(device):
            return _without_device(lesson, device, at)
        case e.Regrouped(groups, table_size):
            choices = replace(lesson.choices, table_size=table_size)
            return replace(lesson, groups=groups, choices=choices)
        case e.TableDealt():
            return _unchecked(_after_deal(lesson, event), at)
        case e.TableEnded(number):
            return _after_table(lesson, lesson.tables[number - 1], at)
        case e.TablesChecked():
            return replace(lesson, unchecked=None)
        case _:
            return _after_change_of_status(lesson, event, at)


def _after_change_of_status(lesson: Lesson, event: Event, at: datetime) -> Lesson:
    match event:
        case e.LessonLocked():
            return replace(lesson, is_locked=True, locks_at=None)
        case e.LessonUnlocked():
            locks_at = at + LOCKS_AFTER if lesson.started_at else None
            return replace(lesson, is_locked=False, locks_at=locks_at)
        case e.LessonStarted():
            locks_at = None if lesson.is_locked else at + LOCKS_AFTER
            return replace(_playing(lesson, at), started_at=at, locks_at=locks_at)
        case e.LessonPaused():
            left = lesson.ends_at - at if lesson.ends_at else None
            lesson = replace(lesson, status=LessonStatus.PAUSED, ends_at=None, time_left=left)
            return replace(lesson, unchecked=Unchecked(at, includes_pause=True))
        case e.LessonResumed():
            return replace(_playing(lesson, at), unchecked=Unchecked(at, includes_pause=True))
        case e.LessonEnded():
            lesson = replace(_unchecked(lesson, at), ends_at=None, time_left=None, locks_at=None)
            return replace(lesson, status=LessonStatus.ENDED, ended_at=at)
        case _:
            raise TypeError(f"{type(event).__name__} is not an event of a lesson")


def _playing(lesson: Lesson, at: datetime) -> Lesson:
    ends_at = None if lesson.time_left is None else at + lesson.time_left
    return replace(lesson, status=LessonStatus.PLAYING, ends_at=ends_at)


def _after_pick(lesson: Lesson, pick: e.PupilsPicked, at: datetime) -> Lesson:
    device = lesson.devices.get(pick.device) or Device(number=len(lesson.devices) + 1)
    devices = lesson.devices | {pick.device: replace(device, picks=device.picks + 1)}
    had = lesson.pupils_at(pick.device)
    for pupil in had:
        if pupil not in pick.pupils:
            lesson = _absent(lesson, pupil)
    for pupil in pick.pupils:
        if pupil not in had:
            lesson = _arrived(lesson, pupil, pick.device, at)
    return replace(lesson, devices=devices)


def _arrived(lesson: Lesson, pupil: str, device: PlayerId, at: datetime) -> Lesson:
    lesson = replace(lesson, present=lesson.present | {pupil: device}, freed=lesson.freed - {pupil})
    if pupil in lesson.seated:
        return _with_seat(lesson, DealtSeat(pupil, device), at)
    return replace(lesson, waiting=lesson.waiting | {pupil: Wait(at)})


def _absent(lesson: Lesson, pupil: str) -> Lesson:
    present, waiting = _without(lesson.present, pupil), _without(lesson.waiting, pupil)
    return replace(lesson, present=present, waiting=waiting, freed=lesson.freed - {pupil})


def _freed(lesson: Lesson, pupil: str, at: datetime) -> Lesson:
    lesson = _with_seat(_absent(lesson, pupil), DealtSeat(pupil, None), at)
    return replace(lesson, freed=lesson.freed | {pupil})


def _without_device(lesson: Lesson, device: PlayerId, at: datetime) -> Lesson:
    for pupil in lesson.pupils_at(device):
        lesson = _freed(lesson, pupil, at) if pupil in lesson.seated else _absent(lesson, pupil)
    gone = replace(lesson.devices[device], is_sent_away=True)
    return replace(lesson, devices=lesson.devices | {device: gone})


def _with_seat(lesson: Lesson, seat: DealtSeat, at: datetime) -> Lesson:
    """Unchanged if the pupil has no seat."""
    if seat.pupil not in lesson.seated:
        return lesson
    table = lesson.tables[lesson.seated[seat.pupil] - 1]
    seats = tuple(seat if each.pupil == seat.pupil else each for each in table.seats)
    return _unchecked(_with_table(lesson, replace(table, seats=seats)), at)


def _after_deal(lesson: Lesson, deal: e.TableDealt) -> Lesson:
    seats = tuple(DealtSeat(pupil, lesson.present[pupil]) for pupil in deal.pupils)
    last = {pupil: (deal.number, *lesson.last_tables.get(pupil, ())[:1]) for pupil in deal.pupils}
    return replace(
        _with_table(lesson, DealtTable(deal.number, seats)),
        waiting=_without(lesson.waiting, *deal.pupils),
        seated=lesson.seated | dict.fromkeys(deal.pupils, deal.number),
        last_tables=lesson.last_tables | last,
    )


def _after_table(lesson: Lesson, table: DealtTable, at: datetime) -> Lesson:
    pupils = [seat.pupil for seat in table.seats if not seat.has_left]
    waits = {pupil: Wait(at, follows_game=True) for pupil in pupils if pupil in lesson.present}
    return replace(
        _with_table(lesson, replace(table, has_ended=True)),
        seated=_without(lesson.seated, *pupils),
        waiting=lesson.waiting | waits,
    )


def _with_table(lesson: Lesson, table: DealtTable) -> Lesson:
    before, after = lesson.tables[: table.number - 1], lesson.tables[table.number :]
    return replace(lesson, tables=(*before, table, *after))


def _unchecked(lesson: Lesson, at: datetime) -> Lesson:
    includes_pause = lesson.unchecked is not None and lesson.unchecked.includes_pause
    return replace(lesson, unchecked=Unchecked(at, includes_pause))


def _without(by_pupil: Mapping[str, T], *pupils: str) -> dict[str, T]:
    return {pupil: value for pupil, value in by_pupil.items() if pupil not in pupils}
