"""Backups of, and into, a database that also holds somebody else's data."""

import pytest

from infra.errors import StartupError
from infra.migrations import MOVED_PROJECTIONS
from tests.infra.backup.probes import altered, back_up, contents, restore
from tests.infra.ownership.databases import (
    THEIR_ROWS,
    THEIR_SCHEMAS,
    execute,
    rows,
    set_up_as_release_1,
    start,
    started,
)
from tests.support.background import open_transaction
from tests.support.servers import create_database

RECIPES = (
    "CREATE TABLE recipes (id serial, name text); INSERT INTO recipes VALUES (DEFAULT, 'far');"
)


def stored_names(manifest):
    return {str(each.table) for each in manifest.tables} | {
        str(each.sequence) for each in manifest.sequences
    }


@pytest.mark.parametrize("set_up", [start, set_up_as_release_1])
async def test_other_tables_are_neither_copied_nor_locked(database_url, tmp_path, set_up):
    await set_up(database_url)
    alone = await back_up(database_url, tmp_path / "alone")
    await execute(database_url, f"{RECIPES} CREATE TABLE ratings.notes ()")

    async with open_transaction(database_url) as theirs:
        await theirs.execute("LOCK recipes, ratings.notes")
        shared = await back_up(database_url, tmp_path / "shared")

    assert stored_names(shared) == stored_names(alone) >= {"commands", "ratings.standings"}


async def test_a_backup_moves_into_and_out_of_a_database_whose_schemas_are_taken(
    embedded, database_url, tmp_path
):
    plain, back = [await create_database(embedded.database_url) for _ in range(2)]
    await execute(database_url, THEIR_SCHEMAS + RECIPES)

    async with open_transaction(database_url) as theirs:
        await theirs.execute("LOCK recipes, ratings.standings")
        assert await restore(database_url) == await restore(plain) == []
    await back_up(database_url, tmp_path / "backup")
    assert await restore(back, tmp_path / "backup") == []

    expected = await contents(plain)
    assert await contents(back) == expected
    assert (await contents(database_url))["tablee_ratings.changes"] == expected["ratings.changes"]
    assert await rows(database_url, THEIR_ROWS) == [("Arsenal", 7)]
    assert not await rows(back, "SELECT FROM migrations WHERE name = $1", MOVED_PROJECTIONS)


async def test_what_release_1_copied_of_others_is_left_out(database_url, tmp_path):
    def add_their_tables(manifest, members):
        for schema, name in [(None, "recipes"), ("ratings", "notes"), (None, "tablee_inventory")]:
            table = {"schema": schema, "name": name}
            manifest["tables"] += [{"table": table, "columns": ["name"], "rows": 1, "member": name}]
            members[name] = b"kouign-amann\n"
        sequence = {"schema": None, "name": "recipes_id_seq"}
        manifest["sequences"] += [{"sequence": sequence, "last_value": 90, "is_called": True}]
        manifest["migrations"] += [MOVED_PROJECTIONS]

    await execute(database_url, RECIPES)

    notes = await restore(database_url, altered(tmp_path, add_their_tables))

    assert notes == [
        f"Left out {table}, which is not one of Tablée's tables."
        for table in ("recipes", "ratings.notes")
    ]
    theirs = await rows(database_url, "SELECT name, nextval('recipes_id_seq') FROM recipes")
    assert theirs == [("far", 2)]


async def test_views_on_our_tables_and_tables_in_our_schemas_outlive_a_restore(database_url):
    await set_up_as_release_1(database_url)
    await execute(
        database_url,
        "CREATE VIEW rated AS TABLE ratings.changes; CREATE TABLE ratings.notes AS SELECT 'mine'",
    )

    assert await restore(database_url) == []

    assert await rows(database_url, "SELECT count(*) FROM rated") == [(2,)]
    assert await rows(database_url, "TABLE ratings.notes") == [("mine",)]
    async with started(database_url) as stored:
        assert await stored.runners["ratings"].differences() == {}


async def test_a_restore_is_refused_while_a_table_refers_to_ours(database_url):
    await set_up_as_release_1(database_url)
    await execute(database_url, "CREATE TABLE fans (idol uuid REFERENCES players)")
    before = await contents(database_url)

    with pytest.raises(StartupError, match=r"^Cannot restore, .* fans_idol_fkey on public\.fans\."):
        await restore(database_url)

    assert await contents(database_url) == before


async def test_a_column_or_an_heir_that_somebody_gave_our_table_is_left_out(
    embedded, database_url, tmp_path
):
    await restore(database_url)
    expected = await contents(database_url)
    await execute(
        database_url,
        "ALTER TABLE players ADD school text DEFAULT 'Jules Ferry';"
        "CREATE TABLE pupils () INHERITS (players); INSERT INTO pupils (name) VALUES ('Léa')",
    )
    await back_up(database_url, tmp_path / "backup")
    other = await create_database(embedded.database_url)

    notes = await restore(other, tmp_path / "backup")

    assert notes == ["Left out players.school, which is not Tablée's column."]
    assert await contents(other) == expected
