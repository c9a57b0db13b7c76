"""A release's examples and client guide, unchanged, against today's server."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from releases.history import REPOSITORY
from tests.clients.programs import require_node, running
from tests.releases.playing import LABYRINTH, Table
from tests.releases.programs import output_of
from tests.support.clients import Client, versions_of
from tests.support.servers import TABLEE, Server, create_database

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]

TYPESCRIPT_BOT = "examples/bots/typescript"
USE_THE_GUIDE = """
async def main(url):
    token = await sign_in(url)
    game = await start_against_a_bot(url, token)
    await command(url, token, "insertTile", gameId=game["id"], arrow="TOP_1")
    print((await command(url, token, "insertTile", gameId=game["id"], arrow="TOP_1"))["code"])
    await command(url, token, "leaveGame", gameId=game["id"])
    print([update async for update in watch(url, token, game["id"])][-1]["game"]["status"])
    print(await kept_its_word(url, token, game))

asyncio.run(main(%r))
"""


@pytest.fixture(scope="module")
def urls(embedded):
    """Not the shared database, where a bot could meet another test's ticket."""
    database_url = asyncio.run(create_database(embedded.database_url))
    return {"DATABASE_URL": database_url, "REDIS_URL": embedded.redis_url}


@pytest.fixture(scope="module")
def server(urls):
    with Server(**urls) as today:
        yield today
        assert "Traceback" not in today.log, today.log


@pytest.fixture
def guide(release):
    text = (release.source / "docs/clients.md").read_text()
    return lambda language: re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def typescript_bot(release, tmp_path):
    """Built from the release's source and schema, with the packages that today's bot has."""
    node = require_node(REPOSITORY / TYPESCRIPT_BOT)
    folder = shutil.copytree(release.source / TYPESCRIPT_BOT, tmp_path / TYPESCRIPT_BOT)
    (folder / "node_modules").symlink_to(REPOSITORY / TYPESCRIPT_BOT / "node_modules")
    (tmp_path / "docs").symlink_to(release.source / "docs")
    subprocess.run(["npm", "run", "--silent", "build"], cwd=folder, check=True)
    return [node, folder / "dist/bot.js"]


@pytest.mark.parametrize("game", ["labyrinth", "labyrinth-expert", "mayage"])
def test_its_example_plays_a_game_to_the_end(release, server, game):
    options = ["--url", server.url, "--game", game, "--pace", "0"]

    frames = output_of(release.python, "examples/play.py", *options)

    assert re.search(r"\w+ wins!|A draw!", frames)


async def test_its_two_bots_meet_and_finish_their_game(release, server, typescript_bot):
    environment = os.environ | {"TABLEE_URL": server.url}
    async with (
        running(release.python, "examples/bots/python/bot.py", env=environment) as first,
        running(*typescript_bot, env=environment) as second,
    ):
        outputs = await asyncio.gather(first.rest(), second.rest())

    game_id, same_id = (re.search(r"Game (\S+) is FINISHED", output)[1] for output in outputs)
    assert game_id == same_id


def test_its_analytics_example_answers_from_todays_export(release, urls, tmp_path):
    for game in ("labyrinth", "mayage"):
        output_of(TABLEE, "simulate", "--game", game, "--games", "10", "--store", **urls)
    output_of(TABLEE, "export", "--out", tmp_path, **urls)
    plot = tmp_path / "plot.png"

    # With today's Python: a release is installed without DuckDB and Matplotlib.
    example = release.source / "examples/analytics.py"
    printed = output_of(sys.executable, example, tmp_path, "--simulated", "--plot", plot)

    assert "Too few games" not in printed
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_the_shell_and_the_python_of_its_guide_work(release, server, guide):
    signed_in = output_of("sh", "-c", *guide("sh"), URL=server.url)
    program = "\n".join([*guide("python"), USE_THE_GUIDE % server.url])

    assert json.loads(signed_in)["data"]["signInAsGuest"]["token"]
    assert output_of(release.python, "-c", program).split() == ["WRONG_PHASE", "FINISHED", "True"]


async def test_the_javascript_of_its_guide_watches_a_game(server, guide, http):
    packages = REPOSITORY / "tests/clients"
    node = require_node(packages)
    *connections, watch = guide("js")
    host = await Client(http, server).sign_in()

    assert connections
    for connect in connections:
        table = await Table.started(host, rules=LABYRINTH, bots=["EASY"], visibility="PRIVATE")
        given = f"const [url, token, gameId] = {json.dumps([server.url, host.token, table.id])};"
        program = given + connect + watch
        async with running(node, "--input-type=module", "-e", program, cwd=packages) as watcher:
            await watcher.until()
            await table.do(host, "endGame")
            last = (await table.read("{ version }"))["version"]
            await watcher.until(version=last)

        assert versions_of(watcher.reports) == list(range(1, last + 1))
