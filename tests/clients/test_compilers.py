"""Relay's compiler and GraphQL Code Generator, on the schema as it is served."""

import json
import shutil
from pathlib import Path

import pytest
from graphql import print_schema

from api.schema import schema
from tests.clients.guide import snippets
from tests.clients.programs import require_node, running
from tests.support.accounts import register
from tests.support.labyrinth_match import Match
from tests.support.tournaments import Hosted

pytestmark = pytest.mark.lengthy

HERE = Path(__file__).parent


@pytest.fixture
def run(tmp_path):
    """Runs a script in a new project, which has the packages and the schema."""
    node = require_node(HERE)
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    (tmp_path / "schema.graphql").write_text(print_schema(schema))

    async def run(*command):
        async with running(node, *command, cwd=tmp_path) as program:
            return await program.rest()

    return run


async def test_relay_compiles_then_pages_and_refetches(run, tmp_path, ann, bob, cleo):
    matches = [await Match.started(ann, bob) for _ in range(5)]
    await register(ann)
    hosted = await Hosted.open(ann, bob, cleo)
    shutil.copytree(HERE / "relay", tmp_path / "src")
    config = {"src": "src", "schema": "schema.graphql", "language": "javascript"}
    (tmp_path / "relay.config.json").write_text(json.dumps(config | {"eagerEsModules": False}))

    await run("node_modules/.bin/relay-compiler", "--noWatchman")
    held = json.loads(await run("src/run.mjs", ann.server.url, ann.token, ann.id, hosted.id))

    assert [game["id"] for game in held["games"]] == [match.id for match in reversed(matches)]
    assert sorted(each["player"]["id"] for each in held["standings"]) == sorted([bob.id, cleo.id])
    assert held["refetched"]["id"] == matches[-1].id
    assert held["refetched"]["state"] == {"phase": "INSERT"}


async def test_generated_types_compile(run, tmp_path):
    (tmp_path / "guide.graphql").write_text("\n".join(snippets("graphql")))
    generates = {
        "schema.ts": {"plugins": ["typescript"]},
        "operations.ts": {"documents": "guide.graphql", "plugins": ["typescript-operations"]},
    }
    config = {"schema": "schema.graphql", "generates": generates}
    (tmp_path / "codegen.json").write_text(json.dumps(config))
    shutil.copy(HERE / "typed.ts", tmp_path)

    await run("node_modules/.bin/graphql-codegen", "--errors-only")
    options = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022"]

    assert await run("node_modules/.bin/tsc", *options, "--skipLibCheck", "typed.ts") == ""
