import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients.dropping_proxy import DroppingProxy
from tests.clients.programs import running
from tests.examples.test_bots import HURRIED_PYTHON
from tests.support.clients import Client, eventually
from tests.support.servers import Server

PLAY = Path(__file__).parents[2] / "examples" / "play.py"

FINISHED_GAMES = """{ games(filter: { status: FINISHED }) { edges { node {
    seats { color rank }
    state {
        ... on LabyrinthState { expert pawns { found { number } } }
        ... on MayageState { explorers { suitcase { key } } }
    }
} } } }"""


@pytest.fixture
def own_server(embedded, database_url):
    """On an empty database, so that the example's game is the only one."""
    with Server(DATABASE_URL=database_url, REDIS_URL=embedded.redis_url) as server:
        yield server


async def finished_games(client):
    return [edge["node"] for edge in (await client.data(FINISHED_GAMES))["games"]["edges"]]


def play(*options):
    return subprocess.run(
        [sys.executable, PLAY, "--pace", "0", *options], capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize(("name", "expert"), [("labyrinth", False), ("labyrinth-expert", True)])
async def test_the_example_plays_a_whole_game_and_draws_how_it_ended(
    own_server, http, name, expert
):
    played = play("--url", own_server.url, "--game", name)

    assert (played.returncode, played.stderr) == (0, "")
    (game,) = await eventually(lambda: finished_games(Client(http, own_server)))
    assert game["state"]["expert"] is expert
    last_frame = played.stdout.split("\n\n")[-1]
    scores = [len(pawn["found"]) for pawn in game["state"]["pawns"]]
    assert re.findall(r"(\d+) found", last_frame) == [str(score) for score in scores]
    assert max(scores) >= 6
    winners = [seat["color"].title() for seat in game["seats"] if seat["rank"] == 1]
    assert (f"{winners[0]} wins!" if len(winners) == 1 else "A draw!") in last_frame
    assert "\x1b" not in played.stdout


@pytest.mark.lengthy
async def test_the_example_plays_mayage_within_a_small_terminal(own_server, http):
    played = play("--url", own_server.url, "--game", "mayage")

    assert (played.returncode, played.stderr) == (0, "")
    (game,) = await eventually(lambda: finished_games(Client(http, own_server)))
    last_frame = played.stdout[played.stdout.rindex("Mayage") :]
    objects = [len(explorer["suitcase"]) for explorer in game["state"]["explorers"]]
    assert re.findall(r"objects (\d)/7", last_frame) == [str(count) for count in objects]
    assert max(objects) == 7
    winners = [seat["color"].title() for seat in game["seats"] if seat["rank"] == 1]
    assert (f"{winners[0]} wins!" if len(winners) == 1 else "A draw!") in last_frame
    assert max(map(len, played.stdout.splitlines())) < 80
    assert len(last_frame.splitlines()) < 24


@pytest.mark.lengthy
async def test_the_example_finishes_its_game_after_a_long_outage(server):
    async with DroppingProxy(server) as proxy:
        options = ("--url", proxy.url, "--pace", "0")
        async with running(sys.executable, "-c", HURRIED_PYTHON, PLAY, *options) as example:
            for _ in range(100):
                await example.line()
            proxy.refuse(120)
            last_frame = (await example.rest()).split("\n\n")[-1]

    assert proxy.to_refuse == 0
    assert re.search("wins!|A draw!", last_frame)


def test_without_a_server_the_example_says_so_in_one_line():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/graphql"

        played = play("--url", url)

    assert played.returncode == 1
    (line,) = played.stderr.splitlines()
    assert url in line
    assert "scripts/serve" in line
