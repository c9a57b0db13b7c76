"""The commands in docs/start/ print what the pages say."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.clients.programs import running
from tests.support.servers import TABLEE, environment_with

PAGES = Path(__file__).parents[1] / "docs" / "start"


def snippets(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (PAGES / page).read_text(), re.DOTALL)


async def output_of(*command, **options):
    async with running(*command, **options) as program:
        return await program.rest()


async def test_a_client_author_makes_a_move_and_reads_it_back(server):
    if not shutil.which("jq"):
        pytest.skip("Needs `jq` on the PATH.")
    script = "".join(snippets("client.md", "sh"))

    printed = await output_of(
        "sh", "-ec", script, env=os.environ | {"URL": server.url, "TOKEN": ""}
    )

    assert printed == "".join(snippets("client.md", "json"))


async def test_an_analyst_exports_games_and_queries_them(own_urls, tmp_path):
    _setup, commands = snippets("analyst.md", "sh")
    script = commands.replace(".venv/bin/tablee", str(TABLEE))
    (query,) = snippets("analyst.md", "python")

    await output_of("sh", "-ec", script, cwd=tmp_path, env=environment_with(**own_urls))
    printed = await output_of(sys.executable, "-c", query, cwd=tmp_path)

    assert [printed] == snippets("analyst.md", "text")
