"""The example that plays a tournament, in a process of its own."""

import os
import sys

import pytest

from tests.clients.programs import running
from tests.examples.test_bots import BOTS
from tests.support.tournaments import Hosted, bot_of, places, with_login


@pytest.mark.lengthy
async def test_a_third_partys_bot_plays_a_ladder_to_its_end(http, server):
    host = await with_login(http, server)
    bot = await bot_of(host)
    ladder = await Hosted.open(host, rounds=2, forBots=True)
    for level in "MEDIUM", "MEDIUM", "HARD":
        await ladder.send("addTournamentBot", level=level)
    command = sys.executable, BOTS / "python" / "ladder.py", ladder.id, ladder.code
    settings = os.environ | {"TABLEE_URL": server.url, "TABLEE_TOKEN": bot.token}

    async with running(*command, env=settings) as program:
        await ladder.until(entrantCount=4)
        await ladder.send("startTournament")
        output = await program.rest()

    standings = places(await ladder.read())
    rank, points = standings[bot.id]["rank"], standings[bot.id]["points"]
    assert output.endswith(f"is FINISHED. Rank {rank}, with {points} points from 2 games.\n")
    assert sum(place["points"] for place in standings.values()) == 4 * 12
