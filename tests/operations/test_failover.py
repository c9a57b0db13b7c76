"""Failing over to a synchronous standby loses nothing, and needs no restart of Tablée."""

import asyncio
import subprocess
from contextlib import contextmanager
from urllib.parse import quote

import asyncpg
import pytest

from infra.doctor.checks import examine_postgres
from infra.embedded import Postgres
from infra.errors import StartupError
from infra.postgres.database import connect
from infra.settings import read_settings
from tests.support.busy_games import assert_log_is_as_acknowledged, busy_games, until_a_setback
from tests.support.clients import eventually, versions_of
from tests.support.clusters import kill, own, url_of
from tests.support.documents import BRIEF_UPDATE
from tests.support.servers import Server, enterable_folder, environment_with


@contextmanager
def standby_of(primary):
    with enterable_folder() as folder:
        standby = Postgres(read_settings(environment_with(TABLEE_DATA_DIR=folder)))
        copy = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--pgdata", standby.data]
        subprocess.run([primary.bin_dir / "pg_basebackup", "-d", primary.url, *copy], check=True)
        owner = f"{primary.account.uid}:{primary.account.gid}"
        subprocess.run(["chown", "-R", owner, standby.data], check=True)
        try:
            standby.start()
            yield standby
        finally:
            standby.stop()


async def sql(server, statement):
    connection = await asyncpg.connect(server.url)
    try:
        return await connection.fetchval(statement)
    finally:
        await connection.close()


async def doctor_on(subject, server):
    (finding,) = (each for each in await examine_postgres(server.url) if each.subject == subject)
    return f"{finding.verdict} {finding.text}"


async def make_synchronous(primary):
    await eventually(lambda: sql(primary, "SELECT count(*) FROM pg_stat_replication"))
    assert "warn Commits wait for no standby" in await doctor_on("standby", primary)
    await sql(primary, "ALTER SYSTEM SET synchronous_standby_names = '*'")
    await sql(primary, "SELECT pg_reload_conf()")
    await eventually(lambda: sql(primary, "SELECT sync_state = 'sync' FROM pg_stat_replication"))
    assert "ok Commits wait for a synchronous standby" in await doctor_on("standby", primary)


@pytest.mark.lengthy
async def test_the_primary_is_killed_amid_games_and_they_go_on_with_the_standby(http, embedded):
    with own(Postgres) as primary, standby_of(primary) as standby:
        await make_synchronous(primary)
        assert "FAIL This is a standby" in await doctor_on("writes", standby)
        # The standby comes first, and must not be taken for the primary.
        with Server(DATABASE_URL=url_of(standby, primary), REDIS_URL=embedded.redis_url) as server:
            async with busy_games(http, [server], 6) as games:
                match = games[0].match
                async with match.players["RED"].watch(
                    match.id, BRIEF_UPDATE, afterVersion=0
                ) as watcher:
                    first = await watcher.next()
                    await kill(primary)
                    await until_a_setback(games)
                    after = games[0].acknowledged[-1][-1]["version"] + 5

                    assert await sql(standby, "SELECT pg_promote()")

                    seen = versions_of([first, *await watcher.until(after)])
                    assert seen == list(range(1, len(seen) + 1))

            await assert_log_is_as_acknowledged(standby.url, games)
            assert "Traceback" not in server.log, server.log

        await sql(standby, "ALTER SYSTEM SET synchronous_standby_names = '*'")
        await sql(standby, "SELECT pg_reload_conf()")
        await eventually(lambda: sql(standby, "SHOW synchronous_standby_names"))
        assert "FAIL Commits wait" in await doctor_on("standby", standby)


async def test_a_host_that_has_fallen_silent_does_not_hide_the_next(embedded):
    working = Postgres(embedded)
    with enterable_folder() as folder:
        silent = await asyncio.start_unix_server(
            lambda reader, _: reader.read(), folder / working.socket_name
        )
        url = url_of(working).replace("@", f"@{quote(str(folder), safe='')}:5432,")
        async with silent, connect(url) as database:
            assert await database.fetch_value("SELECT true")


async def test_with_no_primary_the_start_fails_with_the_cause(embedded):
    working = Postgres(embedded)
    url = url_of(working, working).replace("/postgres", "/missing")
    with pytest.raises(StartupError, match='database "missing" does not exist'):
        async with connect(url):
            pass
