"""A rebuild replaces a projection's tables, and harms nothing that others have put around them."""

import pytest

from infra.errors import StartupError
from tests.infra.ownership.databases import everything, execute, new_role, rows, start, started
from tests.support.commands import complaint

OUR_TABLES = "SELECT 'game_list.games'::regclass::oid, 'ratings.standings'::regclass::oid"
DEPENDENTS = {
    "view public.best": "CREATE VIEW best AS SELECT max(rating) FROM ratings.standings",
    "materialized view public.kept": "CREATE MATERIALIZED VIEW kept AS TABLE ratings.spread",
    "table constraint cites on public.notes": (
        "CREATE TABLE notes (game uuid, player uuid,"
        " CONSTRAINT cites FOREIGN KEY (game, player) REFERENCES ratings.changes)"
    ),
    "table column public.copies.copy": "CREATE TABLE copies (copy ratings.standings)",
    "trigger audit on ratings.changes": (
        "CREATE TRIGGER audit BEFORE UPDATE ON ratings.changes"
        " FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()"
    ),
}


@pytest.mark.parametrize(("named", "theirs"), DEPENDENTS.items())
async def test_what_would_go_with_the_old_tables_is_named_and_stays(database_url, named, theirs):
    async with started(database_url) as stored:
        await execute(database_url, theirs)
        before = await everything(database_url), await rows(database_url, OUR_TABLES)

        with pytest.raises(StartupError, match=f"^Cannot rebuild ratings, .*: {named}. Drop"):
            await stored.runners["ratings"].rebuild()

        assert await stored.runners["ratings"].differences() == {}
    assert (await everything(database_url), await rows(database_url, OUR_TABLES)) == before


async def test_the_command_refuses_before_it_has_rebuilt_any(own_urls, database_url):
    await start(database_url)
    await execute(database_url, DEPENDENTS["view public.best"])
    before = await rows(database_url, OUR_TABLES)

    assert "view public.best" in await complaint("rebuild", **own_urls)

    assert await rows(database_url, OUR_TABLES) == before


async def test_a_table_in_our_schema_and_rights_granted_on_purpose_outlive_it(database_url):
    role = await new_role(database_url)
    async with started(database_url) as stored:
        await execute(
            database_url,
            f"""
            CREATE TABLE ratings.notes AS SELECT 'mine';
            GRANT USAGE ON SCHEMA ratings TO {role};
            GRANT SELECT ON ratings.spread TO {role};
            GRANT SELECT (rating) ON ratings.standings TO {role};
            """,
        )
        before = await rows(database_url, OUR_TABLES)

        await stored.runners["ratings"].rebuild()

    assert await rows(database_url, OUR_TABLES) != before
    assert await rows(database_url, "TABLE ratings.notes") == [("mine",)]
    await execute(
        database_url, f"SET ROLE {role}; TABLE ratings.spread; SELECT rating FROM ratings.standings"
    )


@pytest.mark.parametrize(
    "damage",
    ["DROP TABLE statistics.counts", "DROP SCHEMA statistics CASCADE", "DELETE FROM checkpoints"],
)
async def test_a_damaged_projection_comes_back_under_its_name(database_url, damage):
    await start(database_url)
    before = await everything(database_url)
    await execute(database_url, damage)

    async with started(database_url) as stored:
        await stored.runners["statistics"].rebuild()

    assert await everything(database_url) == before


async def test_only_our_own_leftovers_are_cleared(database_url):
    async with started(database_url) as stored:
        await execute(
            database_url,
            """
            CREATE SCHEMA ratings_scratch_2024_draft CREATE TABLE standings ();
            CREATE SCHEMA ratings_scratch_1000000000_0000000a CREATE TABLE notes ();
            """,
        )
        before = await everything(database_url)
        await execute(
            database_url, "CREATE SCHEMA ratings_scratch_1000000000_0000000b CREATE TABLE spread ()"
        )

        await stored.runners["ratings"].differences()

    assert await everything(database_url) == before
