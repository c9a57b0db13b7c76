"""Killing a replica amid a start, a pause or an end leaves no table missing or doubled."""

import asyncio
from contextlib import ExitStack
from itertools import product

import httpx
import pytest

from tests.services.lessons.stalling import NONE_DONE, STALLING_TABLEE
from tests.support.commands import tablee
from tests.support.lessons import Classroom, seating, until_checked
from tests.support.servers import Server
from tests.support.tables import fetch

pytestmark = pytest.mark.lengthy

PAIRS = [["Anouk", "Basile"], ["Cléo", "Driss"], ["Elsa", "Farid"]]
OUTCOMES = {  # the lesson's status, and each game's
    "startLesson": ("PLAYING", {"status": "PLAYING", "paused": False}),
    "pauseLesson": ("PAUSED", {"status": "PLAYING", "paused": True}),
    "endLesson": ("ENDED", {"status": "FINISHED", "paused": False}),
}
GAMES = "{ status games { status paused } }"
DEALT = "SELECT count(*) FROM commands WHERE previous_version = 0"


async def ready_for(command, http, server, minutes):
    room = await Classroom.created(http, server, size=6)
    await room.open(tableSize=2, minutes=minutes)
    for pupils in PAIRS:
        await room.device(*pupils)
    if command != "startLesson":
        await room.do("startLesson")
        # Or the victim's timer may stall in that check, and keep the command from its commit.
        await until_checked(server.environment, room.id)
    return room


async def send_through(victim, room, command):
    try:
        await room.send(command, by=room.teacher.through(victim))
    except httpx.TransportError:
        return "cut"
    return "answered"


async def until_done(room, command, tables):
    status, game = OUTCOMES[command]
    await room.until(
        lambda it: it["status"] == status and it["games"].count(game) >= tables, None, GAMES
    )


async def test_another_replica_finishes_what_a_killed_one_had_begun(http, own_urls):
    """One kill meets each command with none, some and all of its tables done."""
    moments = list(product(OUTCOMES, range(len(PAIRS) + 1)))
    with Server(**own_urls) as survivor, ExitStack() as later:
        rooms = await asyncio.gather(
            *(ready_for(command, http, survivor, NONE_DONE + done) for command, done in moments)
        )
        victim = later.enter_context(Server(command=STALLING_TABLEE, **own_urls))
        cases = [(room, *moment) for room, moment in zip(rooms, moments, strict=True)]
        sending = [asyncio.create_task(send_through(victim, *case[:2])) for case in cases]
        await asyncio.gather(*(until_done(*case) for case in cases))

        victim.kill()

        assert "cut" in await asyncio.gather(*sending)
        await asyncio.gather(*(until_done(room, command, len(PAIRS)) for room, command, _ in cases))
        await asyncio.gather(*(until_checked(survivor.environment, room.id) for room in rooms))
        for room, command, _ in cases:
            assert seating(await room.lesson()) == PAIRS
            assert (await room.lesson(select=GAMES))["games"] == [OUTCOMES[command][1]] * 3
        assert await fetch(survivor, DEALT) == [(len(cases) * len(PAIRS),)]
        assert "Traceback" not in survivor.log, survivor.log
    await tablee("verify", **own_urls)
