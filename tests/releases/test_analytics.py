"""A release's export and rebuild, on a database that has today's views."""

import asyncpg
import pytest
from pyarrow import parquet

from bench.population import populate
from domain.table.events import OrganizerKind
from tests.infra.ownership.databases import started
from tests.releases.programs import output_of
from tests.services.analytics.past import MAZE, store
from tests.services.analytics.test_privacy import organized_game

pytestmark = [pytest.mark.lengthy, pytest.mark.timeout(400)]


async def test_a_release_exports_no_lesson_and_its_rebuild_spares_the_ratings_view(
    release, own_urls, database_url, tmp_path
):
    async with started(database_url) as (database, _):
        await populate(database, 2)
        await store(database, organized_game(OrganizerKind.LESSON, MAZE, None))
        await database.fetch("SELECT advance_whole_feed()")
    output_of(release.tablee, "export", "--include-private", "--out", tmp_path, **own_urls)
    output_of(release.tablee, "rebuild", "ratings", **own_urls)

    analyst = await asyncpg.connect(database_url)
    await analyst.execute("SET ROLE tablee_analyst; SET jit = off")
    assert await analyst.fetchval("SELECT count(*) FROM analytics.ratings") == 4
    await analyst.close()
    for table in ("games", "seats", "events"):
        games = parquet.read_table(tmp_path / f"{table}.parquet")["game_id"]
        assert len(games.unique()) == 2
