"""A release and the next serve one database together, and the older starts again afterwards."""

import asyncio
import subprocess

import pytest

from infra import migrations
from infra.errors import StartupError
from infra.migrations import migrate
from infra.postgres.database import connect
from infra.stores.replicas import Registration
from tests.support import next_release
from tests.support.background import open_transaction, until_blocked, working
from tests.support.clients import Client, eventually, versions_of
from tests.support.documents import BRIEF_UPDATE
from tests.support.labyrinth_match import Match
from tests.support.servers import TABLEE, Server, environment_with

VERSION = "{ __typename version }"
# What the release before may rely on. A column that it does not know must need no value.
CATALOGUE = """
    SELECT concat_ws(' ', table_schema, table_name, column_name, udt_name, is_nullable),
        table_schema || '.' || table_name,
        is_nullable = 'NO' AND column_default IS NULL AND is_identity = 'NO'
    FROM information_schema.columns WHERE table_schema IN ('public', 'analytics')
    UNION ALL
    SELECT concat_ws(' ', oid::regprocedure, prorettype::regtype), '', false
    FROM pg_proc WHERE pronamespace::regnamespace::text IN ('public', 'analytics')
"""


@pytest.mark.lengthy
async def test_two_releases_serve_together_and_the_older_starts_again(own_urls, database, http):
    with Server(**own_urls) as old:
        ann, bob = [await Client(http, old).sign_in() for _ in range(2)]
        running = await Match.started(ann, bob)
        pausing = await Match.started(ann, bob, visibility="PRIVATE")
        await running.play(2)

        with Server(command=next_release.COMMAND, **own_urls) as new:
            running.players["YELLOW"] = bob.through(new)
            async with ann.watch(running.id, BRIEF_UPDATE, afterVersion=0) as watcher:
                last = (await running.play(6, to_win=False))[-1]["version"]
                assert versions_of(await watcher.until(last)) == list(range(1, last + 1))

            async def pause():
                return await ann.through(new).send("pauseGame", VERSION, gameId=pausing.id)

            async def is_paused():
                return (await pause())["__typename"] == "GameUpdate"

            assert (await pause())["code"] == "UNAVAILABLE"
            assert await ann.game(pausing.id, "{ paused }") == {"paused": False}
            old.stop()
            await eventually(is_paused)
            assert await database.fetch_value(
                "SELECT count(*) FROM events WHERE type = 'BreakTaken'"
            )

        old.start()
        running.players["YELLOW"] = bob
        assert len(await running.play(2, to_win=False)) == 2
        await Match.started(ann, await Client(http, old).sign_in())
        unreadable = await ann.send("resumeGame", VERSION, gameId=pausing.id)
        assert unreadable["code"] == "UNAVAILABLE"

        with Server(command=next_release.COMMAND, **own_urls) as new:
            await ann.through(new).do("resumeGame", VERSION, gameId=pausing.id)
            is_level = "SELECT (SELECT count(*) FROM entries.seen) = advance_feed()"
            await eventually(lambda: database.fetch_value(is_level))


async def test_only_a_schema_marked_incompatible_is_refused(database, own_urls, monkeypatch):
    known = migrations.scripts()
    replica = Registration(database, [])
    await replica.report()
    with monkeypatch.context() as later:
        later.setattr(migrations, "scripts", lambda: known | {"9000_split.incompatible": "SELECT"})
        with pytest.raises(StartupError, match="Stop every replica first"):
            await migrate(database)
        await replica.withdraw()
        await migrate(database)

    refused = await asyncio.to_thread(
        subprocess.run,
        [TABLEE, "serve", "--port", "0"],
        env=environment_with(**own_urls),
        capture_output=True,
        text=True,
        timeout=60,
    )
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert "A later release" in line
    assert "9000_split" in line


async def test_a_replica_that_died_holds_an_event_back_only_for_a_while(database):
    await Registration(database, ["Old"]).report()
    new = Registration(database, ["Old", "New"])
    await new.drop_the_silent()
    assert await new.report() == {"New"}

    await database.fetch("UPDATE replicas SET seen_at = now() - interval '1 minute'")
    await new.drop_the_silent()
    assert await new.report() == set()


async def test_a_migration_gives_way_to_moves_while_a_long_reader_holds_its_table(
    database, database_url, monkeypatch
):
    later = migrations.scripts() | {"9000_columns": next_release.COLUMNS}
    monkeypatch.setattr(migrations, "scripts", lambda: later)
    is_applied = "SELECT count(*) FROM migrations WHERE name = '9000_columns'"

    async with open_transaction(database_url) as export:
        await export.execute("SELECT FROM commands")
        async with working(lambda: migrate(database)):
            await until_blocked(database)
            assert await database.fetch("SELECT FROM commands") == []
            assert not await database.fetch_value(is_applied)
            await export.execute("COMMIT")
            await eventually(lambda: database.fetch_value(is_applied))


async def what_breaks(connection, script):
    before = await connection.fetch(CATALOGUE)
    await connection.execute(script)
    after = await connection.fetch(CATALOGUE)
    tables = {table for _, table, _ in before}
    gone = {row[0] for row in before} - {row[0] for row in after}
    return gone | {row[0] for row in after if row not in before and row[1] in tables and row[2]}


async def test_migrations_only_add(database_url):
    async with connect(database_url) as database, database.transaction(60) as connection:
        await migrations.apply(connection, [])  # the tables that keep track of them
        for name, script in migrations.scripts().items():
            broken = await what_breaks(connection, script)
            assert name.endswith(migrations.INCOMPATIBLE) or not broken, name

        assert await what_breaks(connection, "ALTER TABLE tokens RENAME hash TO digest")
        assert await what_breaks(connection, "ALTER TABLE tokens ADD device text NOT NULL")
        assert await what_breaks(connection, "DROP FUNCTION advance_feed")
