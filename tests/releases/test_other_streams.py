"""A release serves a database that holds streams which it does not know, and loses none."""

import asyncio
from datetime import timedelta

import pytest

from domain.refusals import RefusalCode
from infra.postgres.database import connect
from services.streams import timer_loop
from tests.releases.playing import LABYRINTH, Table
from tests.releases.programs import output_of
from tests.support.logs import new_id
from tests.support.roster.rules import SignUp
from tests.support.roster.running import (
    TABLEE_WITH_ROSTERS,
    logged,
    opened,
    roster_replica,
    until_closed,
)
from tests.support.servers import TABLEE, Server, create_database
from tests.support.tables import events_until, guests, start_table

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

ANN, BOB = new_id(), new_id()


async def test_a_release_neither_meets_nor_loses_a_roster(
    release, own_urls, database, http, embedded, tmp_path, monkeypatch
):
    monkeypatch.setattr(timer_loop, "LEASE", timedelta(seconds=0.3))
    async with roster_replica(own_urls, serves=False) as rosters:
        roster_id = await opened(rosters, ANN, seconds=0)  # so that it is due all along
    timer = "SELECT * FROM timers WHERE stream_type = 'roster'"
    (as_set,) = await database.fetch(timer)

    with Server(command=[release.tablee], **own_urls) as old:
        ann, bob = await guests(http, [old], 2)
        await (await Table.started(ann, rules=LABYRINTH, bots=["HARD"])).play()
        timed = await start_table(ann, bob, turnSeconds=1)
        await events_until(ann, timed, "TurnTimedOut")

        assert await database.fetch(timer) == [as_set]
        assert await ann.game(roster_id, "{ id }") is None
        assert all((await http.get(f"{old.address}readyz")).json()["projections"].values())
        assert "Checked 2 games" in output_of(release.tablee, "verify", **own_urls)
        output_of(release.tablee, "export", "--out", tmp_path / "export", **own_urls)
        output_of(release.tablee, "backup", tmp_path / "backup", **own_urls)
        assert not await database.fetch("SELECT FROM events WHERE game_id = $1", roster_id)

        async with roster_replica(own_urls) as rosters:
            assert (await rosters.send(roster_id, BOB, SignUp())).code is RefusalCode.UNAVAILABLE
            assert await logged(database, roster_id) == ["Opened", "SignedUp"]
            await asyncio.to_thread(old.stop)
            await until_closed(database, roster_id)
        assert "Traceback" not in old.log, old.log

    copy_url = await create_database(embedded.database_url)
    restored = own_urls | {"DATABASE_URL": copy_url}
    assert "stream_commands" not in output_of(TABLEE, "restore", tmp_path / "backup", **restored)
    async with roster_replica(restored), connect(copy_url) as copy:
        await until_closed(copy, roster_id)
        assert await logged(copy, roster_id) == ["Opened", "SignedUp", "Closed"]
    assert "2 games, 1 rosters" in output_of(*TABLEE_WITH_ROSTERS, "verify", **restored)
