"""Release 1 itself, which took every table and the projections' schemas for its own."""

import asyncio
import subprocess

import pytest

from releases import RELEASES, ReleaseError, install
from tests.infra.backup.probes import restore
from tests.infra.ownership.databases import THEIR_ROWS, THEIR_SCHEMAS, execute, rows, start
from tests.support.servers import create_database, environment_with

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]


@pytest.fixture
def release_1(own_urls):
    try:
        tablee = install(RELEASES[0]).tablee
    except ReleaseError as error:
        pytest.skip(str(error))
    return lambda *arguments: asyncio.to_thread(
        subprocess.run,
        [tablee, *arguments],
        env=environment_with(**own_urls),
        capture_output=True,
        text=True,
    )


async def test_it_refuses_a_database_in_which_a_projection_has_moved(release_1, database_url):
    await execute(database_url, THEIR_SCHEMAS)
    await start(database_url)

    refused = await release_1("rebuild")

    assert "(moved_projections.incompatible)" in refused.stderr
    assert await rows(database_url, THEIR_ROWS) == [("Arsenal", 7)]


@pytest.mark.parametrize("theirs", ["", THEIR_SCHEMAS])
async def test_its_backup_of_a_shared_database_is_restored(
    release_1, embedded, database_url, tmp_path, theirs
):
    await execute(database_url, f"{theirs} CREATE TABLE recipes AS SELECT 'far'")
    await restore(database_url)
    assert (await release_1("backup", tmp_path / "backup")).returncode == 0
    copy_url = await create_database(embedded.database_url)

    notes = await restore(copy_url, tmp_path / "backup")

    assert "Left out recipes, which is not one of Tablée's tables." in notes
    await start(copy_url)
    log = "SELECT * FROM commands ORDER BY game_id, version"
    assert await rows(copy_url, log) == await rows(database_url, log) != []
