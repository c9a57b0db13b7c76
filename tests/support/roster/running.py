"""Tablée with rosters added, in the two places where a contributor would add them."""

import sys
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

from infra.settings import read_settings
from services import wiring
from services.streams.committer import Committed
from services.streams.wiring import StreamServices
from tests.support.clients import eventually
from tests.support.logs import new_id
from tests.support.roster.rules import Open, SignUp
from tests.support.roster.service import RosterAuditor, Rosters

TABLEE_WITH_ROSTERS = (sys.executable, "-m", __name__)


@asynccontextmanager
async def roster_replica(environment, *, serves=True):
    """The `Rosters` of a whole replica, in this process. Start one at a time."""
    built = []

    def with_rosters(runtime):
        streams = StreamServices(runtime)
        built.append(Rosters(streams))
        return streams

    async with AsyncExitStack() as running:
        with patch.object(wiring, "StreamServices", with_rosters):
            settings = read_settings(environment)
            await running.enter_async_context(wiring.replica(settings, serves=serves))
        yield built[0]


async def accepted(outcome):
    committed = await outcome
    assert isinstance(committed, Committed), committed
    return committed


async def opened(rosters, *players, places=3, seconds=3600):
    """The id of a new roster, on which those players have signed up."""
    roster_id = new_id()
    await accepted(rosters.send(roster_id, new_id(), Open(places, seconds)))
    for player in players:
        await accepted(rosters.send(roster_id, player, SignUp(), "sign-up"))
    return roster_id


async def logged(database, roster_id):
    """The types of its events."""
    rows = await database.fetch(
        "SELECT events -> 0 ->> 'type' FROM stream_commands WHERE stream_id = $1 ORDER BY version",
        roster_id,
    )
    return [name for (name,) in rows]


async def until_closed(database, roster_id):
    """And until its timer is gone, after which nothing more can happen to it."""
    query = "SELECT NOT EXISTS (SELECT FROM timers WHERE game_id = $1)"
    await eventually(lambda: database.fetch_value(query, roster_id))
    assert (await logged(database, roster_id))[-1] == "Closed"


if __name__ == "__main__":
    from api.cli import main
    from services.analytics.verification import AUDITORS

    AUDITORS.append(RosterAuditor)
    main()
