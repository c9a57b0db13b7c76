"""C7 and C8."""

from datetime import timedelta
from itertools import chain
from string import ascii_letters

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from domain.lesson.commands import Dismiss, Free, Pause, Regroup, Resume, SendAway, Start
from domain.lesson.dealing import deal
from domain.lesson.state import LessonStatus
from tests.domain.lesson.sittings import Sitting

SIZES = st.integers(2, 4)


def devices_of(counts):
    pupils = iter(ascii_letters)
    return [tuple(next(pupils) for _ in range(count)) for count in counts]


def every_deal(counts, size):
    """The sizes of the tables, for each way to join those devices."""
    deals = {()}
    for count in counts:
        joined = (
            (*tables[:place], pupils + count, *tables[place + 1 :])
            for tables in deals
            for place, pupils in enumerate(tables)
            if pupils + count <= size
        )
        deals = {tuple(sorted(it)) for it in chain(joined, ((*it, count) for it in deals))}
    return deals


def unevenness(tables):
    return (len(tables), sum(pupils**2 for pupils in tables))


@pytest.mark.parametrize(
    ("counts", "size", "tables"),
    [
        ([3] * 8, 4, [3] * 8),
        ([1] * 5, 4, [3, 2]),
        ([1] * 9, 4, [3, 3, 3]),
        ([4, 1], 2, [4, 1]),
        ([2, 2, 1, 1], 4, [3, 3]),
    ],
)
def test_c7_examples(counts, size, tables):
    assert list(map(len, deal(devices_of(counts), size))) == tables


@settings(max_examples=200)
@given(st.lists(st.integers(1, 4), max_size=12), SIZES)
def test_c7_devices_stay_whole_at_the_fewest_and_most_even_tables(counts, size):
    devices = devices_of(counts)

    tables = deal(devices, size)

    assert sorted(chain(*tables)) == sorted(chain(*devices))
    assert all(any(set(device) <= set(table) for table in tables) for device in devices)
    assert all(len(table) <= size or table in devices for table in tables)
    assert unevenness(list(map(len, tables))) == min(map(unevenness, every_deal(counts, size)))


def test_c7_a_group_that_outgrows_a_table_before_the_start_is_undone():
    sitting = Sitting(table_size=2)
    for pupils in ("ab", "cd", "e"):
        sitting.pick(pupils)
    assert sitting.send(Regroup(((1, 2, 3),))) == "GROUP_TOO_LARGE"
    sitting.send(Regroup(((1, 2),)))

    sitting.pick("abf")
    sitting.send(Start())

    assert sitting.tables == ["abf", "cd", "e"]


def test_c8_a_lone_latecomer_waits_for_company_and_then_plays_without():
    sitting = Sitting.started("ab")
    sitting.pick("c")

    sitting.wait(24)
    assert sitting.tables == ["ab"]
    sitting.wait(1)
    assert sitting.tables == ["ab", "c"]


def test_c8_a_table_cheers_for_ten_seconds_and_a_latecomer_joins_its_next_game():
    sitting = Sitting.started("abc")
    sitting.pick("d")
    sitting.end_table(1)

    sitting.wait(9)
    assert sitting.tables == []
    sitting.wait(1)
    assert sitting.tables == ["abcd"]


def test_c8_nobody_is_dealt_during_a_pause_but_at_once_after_it():
    sitting = Sitting.started("ab")
    sitting.send(Pause())
    sitting.pick("cd")

    sitting.wait(60)
    assert sitting.tables == ["ab"]
    sitting.send(Resume())
    sitting.wait()
    assert sitting.tables == ["ab", "cd"]


PUPILS = st.sampled_from("abcdefghij")
HAPPENINGS = st.one_of(
    st.tuples(st.just("pick"), st.text(PUPILS, min_size=1, max_size=2), st.integers(1, 6)),
    st.tuples(st.just("wait"), st.integers(0, 14)),
    st.tuples(st.just("end"), st.integers(0, 9)),
    st.tuples(
        st.just("send"),
        st.builds(Free, PUPILS)
        | st.builds(Dismiss, PUPILS)
        | st.builds(SendAway, st.integers(1, 6))
        | st.sampled_from([Pause(), Resume()]),
    ),
)


def apply(sitting, happening):
    match happening:
        case "pick", pupils, device:
            had = "".join(sitting.lesson.pupils_at(f"device {device}"))
            sitting.pick(had + pupils, f"device {device}")
        case "wait", seconds:
            sitting.wait(seconds)
        case "end", place if running := sitting.lesson.running_tables:
            sitting.end_table(running[place % len(running)].number)
        case "send", command:
            sitting.send(command)


@settings(max_examples=100)
@given(st.lists(HAPPENINGS, min_size=10, max_size=40), SIZES)
@example([("pick", "d", 1), ("wait", 14), ("wait", 10), ("end", 0), ("wait", 14)], 4)
def test_c8_whatever_happens_a_pupil_has_one_seat_or_has_waited_under_30_seconds(happenings, size):
    sitting = Sitting(table_size=size)
    sitting.pick("ab", "device 1")
    sitting.pick("c", "device 2")
    sitting.send(Start())

    for happening in happenings:
        apply(sitting, happening)
        sitting.wait()

        lesson = sitting.lesson
        seats = [seat for it in lesson.running_tables for seat in it.seats if not seat.has_left]
        assert sorted(seat.pupil for seat in seats) == sorted(lesson.seated)
        assert all(seat.device == lesson.present.get(seat.pupil) for seat in seats)
        assert lesson.waiting.keys() == lesson.present.keys() - lesson.seated.keys()
        assert all(len(table.seats) <= 4 for table in lesson.tables)
        if lesson.status is LessonStatus.PLAYING:
            waited = (sitting.now - wait.since for wait in lesson.waiting.values())
            assert max(waited, default=timedelta()) < timedelta(seconds=30)
