"""What the server does by itself as time passes."""

import asyncio
from datetime import datetime
from itertools import pairwise

import pytest

from domain.table.bots import PAUSE_MILLISECONDS
from tests.support.clients import eventually
from tests.support.servers import Server, create_database
from tests.support.tables import (
    LABYRINTH,
    MAYAGE,
    events_until,
    guests,
    open_table,
    quick_match,
    start_table,
    stored_commands,
    ticket_of,
    types_of,
)

PACE, PUBLIC_IDLE, PRIVATE_IDLE = 0.5, 2, 3


@pytest.fixture(scope="module")
def server(embedded):
    with Server(
        DATABASE_URL=asyncio.run(create_database(embedded.database_url)),
        REDIS_URL=embedded.redis_url,
        TABLEE_BOT_PACE=PACE,
        TABLEE_BOT_OFFER_SECONDS=1,
        TABLEE_PUBLIC_IDLE_SECONDS=PUBLIC_IDLE,
        TABLEE_PRIVATE_IDLE_SECONDS=PRIVATE_IDLE,
    ) as running:
        yield running
        assert "Traceback" not in running.log, running.log


def gaps(rows):
    times = [datetime.fromisoformat(row["at"]) for row in rows]
    return [(later - earlier).total_seconds() for earlier, later in pairwise(times)]


async def test_t5_a_clock_of_one_second_runs_out_in_both_games(http, server):
    async def sit_still(rules):
        ann, bob = await guests(http, [server], 2)
        game_id = await start_table(ann, bob, rules=rules, turnSeconds=1)
        await events_until(ann, game_id, "TurnTimedOut")
        return (await stored_commands(server, game_id))[2:]

    for log in await asyncio.gather(sit_still(LABYRINTH), sit_still(MAYAGE)):
        assert all(row["actor"] == {"type": "clock"} for row in log[1:])
        assert min(gaps(log)) >= 1


async def test_an_idle_table_is_aborted_after_the_time_set_for_its_visibility(ann, bob, server):
    waits = {
        await open_table(ann, visibility="PRIVATE"): PRIVATE_IDLE,
        await start_table(ann, bob, visibility="PRIVATE"): PRIVATE_IDLE,
        await open_table(ann): PUBLIC_IDLE,
    }
    timed = await start_table(ann, bob)

    for game_id, seconds in waits.items():
        await events_until(ann, game_id, "GameAborted")
        *_, last, abort = await stored_commands(server, game_id)
        assert abort["events"] == [{"type": "GameAborted", "reason": "IDLE"}]
        assert gaps([last, {"at": last["due_at"]}]) == [seconds]
        assert gaps([last, abort])[0] >= seconds
    assert await ann.game(timed, "{ status }") == {"status": "PLAYING"}


async def test_bots_pause_before_each_command_as_the_pace_says(ann, server):
    game_id = await start_table(ann, bots=["EASY", "EASY"], sit=False)

    events = await events_until(ann, game_id, "PawnMoved")

    assert "TurnTimedOut" not in types_of(events)
    pauses = gaps((await stored_commands(server, game_id))[3:])
    assert min(pauses) >= PACE * PAUSE_MILLISECONDS.start / 1000


async def test_bots_are_offered_after_a_wait(ann):
    assert not (await quick_match(ann))["botsOffered"]

    async def is_offered():
        return (await ticket_of(ann))["botsOffered"]

    await eventually(is_offered)
