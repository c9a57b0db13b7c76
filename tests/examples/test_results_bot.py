"""The results bot has every ended game exactly once, whatever is killed."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.clients import eventually
from tests.support.documents import BRIEF_UPDATE
from tests.support.servers import Server, environment_with
from tests.support.tables import guests, start_table

BOT = Path(__file__).parents[2] / "examples/results_bot.py"


@contextmanager
def results_bot(server, path):
    environment = environment_with(TABLEE_URL=server.url)
    with subprocess.Popen([sys.executable, BOT, path], env=environment) as process:
        try:
            yield
        finally:
            process.kill()


@pytest.mark.lengthy
async def test_it_resumes_after_its_own_death_and_the_servers(http, own_urls, tmp_path):
    path, ended = tmp_path / "results.jsonl", []

    async def end_games(count):
        for _ in range(count):
            ended.append(await start_table(ann, bob))
            await bob.do("leaveGame", BRIEF_UPDATE, gameId=ended[-1])

    async def has_the_last():
        return path.exists() and ended[-1] in path.read_text()

    with Server(**own_urls) as server:
        ann, bob = await guests(http, [server], 2)
        await end_games(2)
        with results_bot(server, path):
            await eventually(has_the_last)
            await end_games(3)
        with path.open("a") as file:
            file.write('{"cursor": "cut sh')
        await end_games(60)  # more entries than one page holds
        with results_bot(server, path):
            await eventually(has_the_last)
            await end_games(2)
            server.kill()
            server.start()
            await end_games(2)
            await eventually(has_the_last)

    assert [json.loads(line)["game"]["id"] for line in path.read_text().splitlines()] == ended
