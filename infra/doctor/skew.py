"""Checks that the machines agree on the time."""

import time
from datetime import timedelta

from infra.doctor.findings import Finding, fail, ok, warn
from infra.postgres.database import Connection
from infra.stores import replicas

MOST_SKEW_SECONDS = 1.0
STILL_SKEWED = timedelta(seconds=5)  # a replica has had time to report otherwise

_SKEWED_REPLICAS = """
    SELECT skew_seconds, skewed_at, skewed_at > seen_at - $2::interval
    FROM replicas WHERE seen_at >= now() - $1::interval AND skewed_at > now() - interval '1 day'
    ORDER BY 3 DESC, abs(skew_seconds) DESC LIMIT 1
"""


async def check_time(connection: Connection) -> Finding:
    before = time.time()
    theirs = await connection.fetchval("SELECT extract(epoch FROM clock_timestamp())::float8")
    skew = max(before - theirs, theirs - time.time(), 0)  # What the round trip cannot explain.
    if skew > MOST_SKEW_SECONDS:
        return fail("time", f"This machine and Postgres are {skew:,.1f} s apart: run NTP on both.")
    return ok("time", "This machine and Postgres agree.")


async def check_skew(connection: Connection) -> Finding:
    worst = await connection.fetchrow(_SKEWED_REPLICAS, replicas.SILENCE, STILL_SKEWED)
    if worst is None:
        return ok("skew", "No running replica has found its machine's clock wrong in the last day.")
    seconds, seen_at, is_current = worst
    gap = f"{abs(seconds):,.0f} s {'ahead of' if seconds > 0 else 'behind'} Postgres's"
    advice = "Games go by Postgres's: run NTP on both machines."
    if is_current:
        return fail("skew", f"A replica's clock is {gap}. {advice}")
    return warn("skew", f"A replica's clock was {gap} at {seen_at:%H:%M:%S %Z}. {advice}")
