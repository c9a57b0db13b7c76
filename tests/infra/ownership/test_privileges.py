"""Some hosts give a role such as `anon` every right on whatever is created."""

import pytest

from infra.doctor.checks import examine_postgres
from infra.ownership import scratch_schemas
from projections.ratings.folding import Ratings
from services.analytics.export import TABLES
from tests.infra.backup.probes import restore
from tests.infra.ownership.databases import (
    execute,
    new_role,
    rows,
    set_up_as_release_1,
    start,
    started,
)

OPEN_TO = """
    SELECT nspname FROM pg_namespace
    WHERE oid >= 16384 AND has_schema_privilege($1, oid, 'USAGE, CREATE')
    UNION ALL
    SELECT oid::regclass::text FROM pg_class WHERE oid >= 16384 AND CASE
        WHEN relkind = 'S' THEN has_sequence_privilege($1, oid, 'USAGE, SELECT, UPDATE')
        WHEN relkind IN ('r', 'v')
            THEN has_table_privilege($1, oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER')
    END
    UNION ALL
    SELECT proname FROM pg_proc WHERE oid >= 16384 AND has_function_privilege($1, oid, 'EXECUTE')
"""
PURE_FUNCTIONS = {"pseudonym", "pseudonyms", "with_pseudonyms", "card_id", "turns_in", "answers_in"}
DEFAULTS = "SELECT pg_default_acl::text FROM pg_default_acl ORDER BY oid"
AS_AN_ANALYST = "SET ROLE tablee_analyst; SET jit = off;" + "".join(
    f"TABLE analytics.{view};" for view in TABLES
)


@pytest.fixture
async def anon(database_url):
    role = await new_role(database_url)
    await execute(
        database_url,
        f"""
        ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO {role} WITH GRANT OPTION;
        ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO {role};
        ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON FUNCTIONS TO {role};
        ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC;
        ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO {role};
        CREATE TABLE recipes ();
        """,
    )
    return role


async def open_to(url, role):
    return {name for (name,) in await rows(url, OPEN_TO, role)} - PURE_FUNCTIONS


async def privileges_finding(url):
    (finding,) = (each for each in await examine_postgres(url) if each.subject == "privileges")
    return finding


async def upgrade(url):
    await set_up_as_release_1(url)
    await execute(url, "CREATE SCHEMA ratings_scratch_9000000000_0000000a CREATE TABLE spread ()")
    assert (await privileges_finding(url)).verdict == "FAIL"
    await start(url)


@pytest.mark.parametrize("set_up", [start, restore, upgrade])
async def test_default_privileges_reach_nothing_of_ours(database_url, anon, set_up):
    defaults = await rows(database_url, DEFAULTS)

    await set_up(database_url)

    assert await open_to(database_url, anon) == {"recipes"}
    async with started(database_url) as (database, runners):
        await runners["ratings"].rebuild()
        async with scratch_schemas.temporary(database, "ratings", Ratings().create_tables):
            assert await open_to(database_url, anon) == {"recipes"}
    assert await rows(database_url, DEFAULTS) == defaults
    assert (await privileges_finding(database_url)).verdict == "ok"
    await execute(database_url, AS_AN_ANALYST)


async def test_analysts_read_our_views_and_no_other_on_a_host_that_closes_functions(database_url):
    await execute(database_url, "ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC")
    await restore(database_url)
    await execute(database_url, "CREATE TABLE analytics.salaries ()")

    await start(database_url)

    await execute(database_url, AS_AN_ANALYST)
    views = {f"analytics.{view}" for view in TABLES}
    assert await open_to(database_url, "tablee_analyst") == {"analytics", "rating_changes", *views}


async def test_an_upgrade_keeps_what_an_operator_granted(database_url, anon):
    await set_up_as_release_1(database_url)
    reader = await new_role(database_url)
    await execute(database_url, f"GRANT INSERT ON invites TO {reader}")

    await start(database_url)

    assert {"invites", "advance_feed"} <= await open_to(database_url, reader)
    assert not {"invites", "tokens", "ratings"} & await open_to(database_url, anon)


async def test_an_upgrade_leaves_a_reporting_role_its_defaults_and_the_doctor_names_it(
    database_url,
):
    reader = await new_role(database_url)
    await execute(
        database_url,
        f"ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {reader};"
        f"ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO {reader}",
    )

    await upgrade(database_url)

    await execute(database_url, f"SET ROLE {reader}; TABLE analytics.games; TABLE commands")
    finding = await privileges_finding(database_url)
    assert finding.verdict == "FAIL"
    assert reader in finding.text


async def test_the_doctor_fails_on_a_grant_and_its_advice_takes_back_only_that(database_url):
    await start(database_url)
    role = await new_role(database_url)
    await execute(
        database_url,
        f"""
        CREATE TABLE recipes ();
        GRANT SELECT ON recipes, tokens TO {role};
        GRANT SELECT (login) ON credentials TO PUBLIC;
        GRANT USAGE ON SCHEMA ratings TO {role};
        GRANT DELETE ON analytics.games TO tablee_analyst;
        """,
    )
    await start(database_url)

    finding = await privileges_finding(database_url)

    assert finding.verdict == "FAIL"
    assert f"granted to PUBLIC, {role}, tablee_analyst." in finding.text
    assert f"REVOKE SELECT ON TABLE tokens FROM {role}" in finding.text
    await execute(database_url, finding.text.partition("run: ")[2])
    assert (await privileges_finding(database_url)).verdict == "ok"
    assert await open_to(database_url, role) == {"recipes"}
    await execute(database_url, AS_AN_ANALYST)
