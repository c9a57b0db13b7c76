"""When a tournament that repeats is next held."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec.structs import replace

from domain.refusals import Refusal
from domain.tournament.creation import MAX_NOTICE
from domain.tournament.events import Plan, Repeat, Series
from domain.tournament.state import Status, Tournament

MAX_CANCELLED_IN_A_ROW = 14  # or a series that nobody enters would go on for ever

_PERIODS = {Repeat.DAILY: timedelta(days=1), Repeat.WEEKLY: timedelta(weeks=1)}
_time_zones = cache(available_timezones)


def series_of(
    repeat: Repeat | None, time_zone: str | None, starts_at: datetime | None
) -> Series | Refusal | None:
    if repeat is None:
        return None
    if starts_at is None or time_zone is None:
        return Refusal.invalid(
            "REPEAT_NEEDS_START", "A tournament that repeats needs startsAt and timeZone."
        )
    if time_zone not in _time_zones():
        return Refusal.invalid(
            "UNKNOWN_TIME_ZONE", "Give timeZone as an IANA name, such as Europe/Paris."
        )
    return Series(repeat, time_zone, starts_at)


def next_start(series: Series, after: datetime) -> datetime:
    """At the same local time. One that summer time skips is an hour later, on that day only."""
    period, first = (
        _PERIODS[series.repeat],
        series.first_start.astimezone(ZoneInfo(series.time_zone)),
    )
    periods = max(1, (after - series.first_start) // period)
    while (start := (first + periods * period).astimezone(UTC)) <= after:
        periods += 1
    return start


def next_plan(tournament: Tournament, now: datetime) -> Plan | None:
    """None if the series ends here. Starts that an outage has passed are skipped."""
    plan = tournament.plan
    assert plan.series is not None
    assert plan.starts_at is not None
    is_cancelled = tournament.status is Status.CANCELLED
    cancelled = plan.series.cancelled_in_a_row + 1 if is_cancelled else 0
    starts_at = next_start(plan.series, max(now, plan.starts_at))
    if cancelled >= MAX_CANCELLED_IN_A_ROW or starts_at > now + MAX_NOTICE:
        return None
    series = replace(plan.series, cancelled_in_a_row=cancelled)
    return replace(plan, starts_at=starts_at, series=series)
