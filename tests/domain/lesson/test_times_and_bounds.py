"""C3, C5 and C10: what a lesson does by itself, and what stops it from growing."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from domain.actors import Clock, Person
from domain.lesson import events as e
from domain.lesson import limits
from domain.lesson.audit import audit
from domain.lesson.commands import End, Lock, Pause, Resume, SendAway, Unlock
from domain.lesson.timing import due_at
from tests.domain.lesson.sittings import TEACHER, Sitting


def test_c3_a_lesson_locks_ten_minutes_after_its_start_and_after_each_unlock():
    sitting = Sitting.started("ab")

    for _ in range(2):
        sitting.wait(599)
        assert not sitting.lesson.is_locked
        sitting.wait(1)
        assert sitting.pick("c") == "LESSON_LOCKED"
        sitting.send(Unlock())


def test_c3_devices_keep_the_names_for_five_minutes_after_the_end():
    sitting = Sitting.started("ab")
    sitting.send(End())

    kept = [sitting.lesson.is_recent(sitting.now + timedelta(seconds=it)) for it in (299, 300)]

    assert kept == [True, False]


@pytest.mark.parametrize("is_paused", [False, True])
def test_c5_a_forgotten_lesson_ends_after_twelve_hours_and_needs_no_timer_then(is_paused):
    sitting = Sitting.started("ab") if is_paused else Sitting()
    sitting.send(Pause())

    sitting.wait(hours=13)

    assert sitting.lesson.ended_at - sitting.lesson.opened_at == timedelta(hours=12)
    assert due_at(sitting.lesson, sitting.now) is None


def test_c10_the_length_does_not_count_pauses():
    sitting = Sitting.started("ab", minutes=20)
    sitting.wait(minutes=15)
    sitting.send(Pause())
    sitting.wait(minutes=30)
    sitting.send(Resume())

    sitting.wait(hours=1)

    assert sitting.lesson.ended_at - sitting.lesson.started_at == timedelta(minutes=50)


def test_a_device_picks_a_bounded_number_of_times_and_a_repeat_is_free():
    sitting = Sitting()
    for count in range(limits.MAX_PICKS_PER_DEVICE):
        assert sitting.pick("ab"[count % 2], "tablet") is sitting.pick("ab"[count % 2], "tablet")

    assert sitting.pick("c", "tablet") == "TOO_MANY_PICKS"
    assert sitting.lesson.version == 1 + limits.MAX_PICKS_PER_DEVICE


def test_a_bounded_number_of_devices_join():
    sitting = Sitting()
    for number in range(1, limits.MAX_DEVICES + 1):
        assert sitting.pick("a", f"device {number}") is None
        sitting.send(SendAway(number))

    assert sitting.pick("a", "one more") == "TOO_MANY_DEVICES"


def test_a_lesson_ends_with_its_last_table():
    sitting = Sitting.started("ab")

    for number in range(1, limits.MAX_TABLES + 1):
        assert not sitting.lesson.has_ended
        sitting.end_table(number)
        sitting.wait(10)

    assert sitting.lesson.has_ended


def test_a_lesson_that_is_too_long_can_still_be_ended():
    sitting = Sitting.started("ab")
    sitting.lesson = replace(sitting.lesson, version=limits.MAX_EVENTS)

    assert (sitting.send(Lock()), sitting.send(End())) == ("LESSON_TOO_LONG", None)


@pytest.mark.parametrize(
    ("events", "actor", "fault"),
    [
        ([e.LessonStarted(), e.TableDealt(1, ("a", "c"))], TEACHER, "another pupils"),
        ([e.PupilsPicked("device c", ("a",))], Person("device c"), "ALREADY_SEATED"),
        ([e.PupilsPicked("device c", ("d",))], Person("device a"), "another device"),
        ([e.LessonEnded(e.EndReason.TIME_UP)], Clock(), "the rules give nothing"),
        ([e.TableDealt(1, ("a", "b"))], TEACHER, "its sender cannot"),
    ],
)
def test_the_audit_finds_a_forged_command(events, actor, fault):
    sitting = Sitting()
    sitting.pick("ab")
    sitting.pick("c")

    assert fault in audit(sitting.lesson, events, actor, sitting.now).fault
