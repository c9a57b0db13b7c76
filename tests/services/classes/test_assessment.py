import random

import pytest

from services.classes.assessment import Trend, suggested_level, trend


def passes(text):
    return [sign == "+" for sign in text]


@pytest.mark.parametrize(
    ("tries", "expected"),
    [
        ("-----++++++", None),
        ("-+----++++++", Trend.RISING),
        ("++++++--+---", Trend.FALLING),
        ("+-+-+-++-++-", Trend.STEADY),
        ("++++++++++++", Trend.STEADY),
    ],
)
def test_a_trend_needs_enough_tries_and_a_clear_change(tries, expected):
    assert trend(passes(tries)) is expected


def test_a_pupil_who_does_not_change_is_seldom_told_otherwise():
    chance = random.Random(1)
    found = [trend([chance.random() < 0.7 for _ in range(40)]) for _ in range(2000)]
    assert 0.92 < found.count(Trend.STEADY) / len(found) < 0.98


@pytest.mark.parametrize(
    ("level", "by_level", "expected"),
    [
        (1, {1: "+++++++++-"}, 2),
        (1, {1: "+++++++++"}, None),
        (3, {3: "++++++++++"}, None),
        (2, {2: "++++------"}, 1),
        (2, {2: "+++++-----"}, None),
        (1, {1: "----------"}, None),
        (2, {1: "++++++++++", None: "++++++++++"}, None),
        (1, {1: "+" * 20, 2: "-" * 40}, None),
        (None, {1: "++++++++++", 2: "+++++++---", 3: "+++-------"}, 2),
        (None, {1: "+++-------"}, 1),
        (None, {3: "+++-------"}, None),
    ],
)
def test_a_level_is_suggested_from_recent_tries_at_that_level(level, by_level, expected):
    tries = [(at, passed) for at, text in by_level.items() for passed in passes(text)]
    assert suggested_level(level, tries) == expected
