"""When a tournament that repeats is next held."""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from domain.tournament.events import Repeat, Series
from domain.tournament.state import Status
from services.tournaments.series import MAX_CANCELLED_IN_A_ROW, next_plan, next_start
from tests.domain.tournament.hosting import NOON, Hosting


@pytest.mark.parametrize(
    ("repeat", "starts"),
    [
        (Repeat.WEEKLY, ["03-24T15:00+01:00", "03-31T15:00+02:00", "04-07T15:00+02:00"]),
        (Repeat.DAILY, ["10-30T15:00+02:00", "10-31T15:00+01:00", "11-01T15:00+01:00"]),
        (Repeat.DAILY, ["03-27T02:30+01:00", "03-28T03:30+02:00", "03-29T02:30+02:00"]),
        (Repeat.DAILY, ["10-30T02:30+02:00", "10-31T02:30+02:00", "11-01T02:30+01:00"]),
    ],
)
def test_it_keeps_its_local_time_when_the_clocks_change(repeat, starts):
    first, second, third = (datetime.fromisoformat(f"2027-{start}") for start in starts)
    series = Series(repeat, "Europe/Paris", first)

    assert (next_start(series, first), next_start(series, second)) == (second, third)


def ended(status, cancelled_before=0):
    tournament = Hosting(rounds=1, starts_at=NOON).state
    series = Series(Repeat.DAILY, "UTC", NOON, cancelled_before)
    return replace(tournament, status=status, plan=replace(tournament.plan, series=series))


def test_the_starts_that_an_outage_has_passed_are_skipped():
    plan = next_plan(ended(Status.RUNNING), NOON + timedelta(days=3, hours=1))

    assert plan.starts_at == NOON + timedelta(days=4)


def test_a_series_that_nobody_enters_comes_to_an_end():
    last = MAX_CANCELLED_IN_A_ROW - 1

    assert next_plan(ended(Status.CANCELLED, last - 1), NOON).series.cancelled_in_a_row == last
    assert next_plan(ended(Status.CANCELLED, last), NOON) is None
    assert next_plan(ended(Status.RUNNING, last), NOON).series.cancelled_in_a_row == 0
