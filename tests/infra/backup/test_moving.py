"""Backups through the real commands, from one Postgres to another."""

import asyncio
import os
import stat
from urllib.parse import urlsplit

import pytest

from infra.backup.manifest import VERSION
from infra.embedded import programs, servers
from infra.embedded.download import POSTGRES_MAJOR, Download
from infra.postgres.database import connect
from infra.settings import read_settings
from services.packs.shipped import PACK_NAMES
from tests.infra.backup.probes import FIXTURES, restore
from tests.infra.backup.sample import LOGINS, populate, sign_in
from tests.support.accounts import rated_game
from tests.support.clients import eventually
from tests.support.commands import complaint, tablee
from tests.support.labyrinth_match import Match
from tests.support.servers import Server, enterable_folder, environment_with
from tests.support.tables import fetch

WINS = "{ ratingHistory(pool: LABYRINTH, first: 100) { __typename } }"
PLAYING = """query ($id: ID) { games(filter: {status: PLAYING, playerId: $id}) {
    edges { node { id } }
} }"""


async def rated_games_of(player):
    return len((await player.data(WINS))["ratingHistory"])


async def as_its_owner(database_url):
    """The URL of a user with no right but to own that database, as a hosting service gives."""
    name = urlsplit(database_url).path[1:]
    async with connect(database_url) as admin:
        await admin.fetch(f"CREATE ROLE {name} LOGIN")
        await admin.fetch(f"ALTER DATABASE {name} OWNER TO {name}")
    return database_url.replace("tablee@", f"{name}@")


@pytest.mark.lengthy
async def test_a_backup_of_a_busy_embedded_server_plays_on_in_an_external_one(
    http, own_urls, tmp_path
):
    file = tmp_path / "tablee.backup"
    with enterable_folder() as folder, Server(TABLEE_DATA_DIR=folder) as old:
        ann, bob, running = await populate(http, old)
        before = await ann.game(running.id)
        backing_up = asyncio.create_task(tablee("backup", file, TABLEE_DATA_DIR=folder))
        while not backing_up.done():
            await rated_game(ann, bob)
        assert "Backed up" in await backing_up
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    urls = own_urls | {"DATABASE_URL": await as_its_owner(own_urls["DATABASE_URL"])}
    (only_line,) = (await tablee("restore", file, **urls)).splitlines()
    assert only_line.startswith("Restored")

    async with connect(urls["DATABASE_URL"]) as database:
        assert not await database.fetch("SELECT FROM replicas")
        assert await database.fetch_value("SELECT min(position) FROM checkpoints") > 0
        finished = await database.fetch_value("SELECT count(*) FROM analytics.games WHERE rated")
    with Server(**urls) as new:
        ann.server = bob.server = new
        assert await ann.game(running.id) == before
        assert len(await running.play(4, to_win=False)) == 4
        await rated_game(ann, bob)
        assert await rated_games_of(ann) == finished + 1
        assert "Faults: 0" in await tablee("verify", **urls)
        assert "Traceback" not in new.log, new.log


@pytest.mark.parametrize("version", range(1, VERSION + 1))
async def test_a_stored_backup_of_each_format_is_restored_and_played_on(http, own_urls, version):
    await restore(own_urls["DATABASE_URL"], FIXTURES / f"format-{version}.backup")

    with Server(**own_urls) as server:
        ann, bob = [await sign_in(http, server, login) for login in LOGINS]
        (running,) = (await ann.data(PLAYING, id=ann.id))["games"]["edges"]
        match = Match(running["node"]["id"], {"RED": ann, "YELLOW": bob}, None)
        assert len(await match.play(4, to_win=False)) == 4
        await rated_game(ann, bob)
        assert await rated_games_of(ann) == 2
        assert len((await ann.data("{ packs { key } }"))["packs"]) == len(PACK_NAMES) + 1
        # The time since the backup is an outage, which clocks get back.
        await eventually(lambda: fetch(server, "SELECT 1 FROM outages"))
        assert "Traceback" not in server.log, server.log


async def test_a_backup_that_cannot_be_written_spares_the_one_before(database_url, tmp_path):
    await restore(database_url)
    file = tmp_path / "tablee.backup"
    file.write_text("earlier")
    small_files_only = ("/bin/sh", "-c", 'ulimit -f 8 && exec "$@"', "sh")

    refused, failed = await asyncio.gather(
        complaint("backup", file, DATABASE_URL=database_url),
        complaint(
            "backup", file, "--overwrite", through=small_files_only, DATABASE_URL=database_url
        ),
    )

    assert refused.endswith("choose another name, or give --overwrite.")
    assert failed == f"tablee: Cannot write {file}: File too large."
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {file: "earlier"}


async def test_a_mistyped_data_folder_is_not_backed_up_as_empty(tmp_path):
    line = await complaint("backup", tmp_path / "file", TABLEE_DATA_DIR=tmp_path / "mistyped")
    assert "There is no Tablée database to back up" in line
    assert not list(tmp_path.iterdir())


@pytest.fixture
def older_data(monkeypatch):
    """A data folder of the major version before ours, as an earlier release would leave it."""
    if not os.environ.get("TABLEE_TEST_PACKAGING"):
        pytest.skip("Downloads an older Postgres: set TABLEE_TEST_PACKAGING=1.")
    with enterable_folder() as folder:
        settings = read_settings(environment_with(TABLEE_DATA_DIR=folder / "old"))
        with monkeypatch.context() as earlier:
            earlier.setattr(programs, "Download", lambda cache: Download(cache, POSTGRES_MAJOR - 1))
            with servers(settings, needs_redis=False):
                pass
        yield settings.data_dir


@pytest.mark.lengthy
async def test_data_of_an_older_postgres_is_served_and_then_upgraded(http, older_data, tmp_path):
    newer_data = older_data.with_name("new")
    with Server(TABLEE_DATA_DIR=older_data) as old:
        ann, bob, running = await populate(http, old)
        before = await ann.game(running.id)
    assert f"To move to {POSTGRES_MAJOR}" in await tablee("doctor", TABLEE_DATA_DIR=older_data)

    await tablee("backup", tmp_path / "backup", TABLEE_DATA_DIR=older_data)
    await tablee("restore", tmp_path / "backup", TABLEE_DATA_DIR=newer_data)

    majors = [programs.major_that_made(each / "postgres/data") for each in (older_data, newer_data)]
    assert majors == [POSTGRES_MAJOR - 1, POSTGRES_MAJOR]
    with Server(TABLEE_DATA_DIR=newer_data) as new:
        ann.server = bob.server = new
        assert await ann.game(running.id) == before
        assert len(await running.play(4, to_win=False)) == 4
        assert "Faults: 0" in await tablee("verify", TABLEE_DATA_DIR=newer_data)
