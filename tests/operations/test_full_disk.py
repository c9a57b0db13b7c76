"""A full disk refuses commands and loses nothing. No disk is filled: Postgres's writes that would
make a file grow are answered with ENOSPC by `full_disk.c`."""

import shutil
import subprocess
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import asyncpg
import pytest
from structlog.testing import capture_logs

from infra.embedded import Postgres, servers, supervision, system_user
from infra.settings import read_settings
from services.play import timekeeper
from services.streams import timer_loop
from tests.support.busy_games import assert_log_is_as_acknowledged, busy_games
from tests.support.clients import eventually
from tests.support.commands import tablee
from tests.support.in_process import serving_in_this_process
from tests.support.servers import Server, enterable_folder, environment_with
from tests.support.tables import events_until, guests, start_table, types_of

SOURCE = Path(__file__).with_name("full_disk.c")

REFUSE_COMMANDS = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_room BEFORE INSERT ON commands EXECUTE FUNCTION no_room()
"""


@pytest.fixture
def folder():
    with enterable_folder() as folder:
        yield folder


@pytest.fixture
def postgres(folder, monkeypatch):
    """The embedded one, which Tablée starts again when it dies."""
    if not shutil.which("cc"):
        pytest.skip("Needs a C compiler, `cc`.")
    library = folder / "full_disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, SOURCE, "-ldl"], check=True)
    library.chmod(0o755)
    monkeypatch.setitem(system_user.ENVIRONMENT, "LD_PRELOAD", str(library))
    monkeypatch.setitem(system_user.ENVIRONMENT, "FULL_WHILE", str(folder / "full"))
    monkeypatch.setattr(supervision, "RETRY_SECONDS", 0.1)
    settings = read_settings(environment_with(TABLEE_DATA_DIR=folder / "data"))
    with servers(settings, needs_redis=False):
        yield Postgres(settings)


@contextmanager
def full(folder):
    (folder / "full").touch()
    try:
        yield
    finally:
        (folder / "full").unlink()


async def until_all_are_refused(games):
    before = {game: game.setbacks for game in games}

    async def are_refused():
        return all(game.setbacks > before[game] for game in games)

    await eventually(are_refused)


async def use_up_the_wal(postgres):
    """Postgres cannot go on without its next file of WAL, nor start again."""

    async def cannot_restart():
        with suppress(asyncpg.PostgresError, asyncpg.InterfaceError, OSError):
            connection = await asyncpg.connect(postgres.url)
            try:
                await connection.execute("SELECT pg_logical_emit_message(true, '', '')")
                await connection.execute("SELECT pg_switch_wal()")
            finally:
                connection.terminate()
        return any(line["event"] == "embedded server did not restart" for line in logged)

    with capture_logs() as logged:
        await eventually(cannot_restart)


@pytest.mark.lengthy
async def test_moves_are_unavailable_until_there_is_room_and_none_is_lost(
    http, embedded, folder, postgres
):
    urls = {"DATABASE_URL": postgres.url, "REDIS_URL": embedded.redis_url}
    with Server(**urls) as server:
        async with busy_games(http, [server], 4) as games:
            match, started_as = games[0].match, postgres.pid()
            with full(folder):
                await until_all_are_refused(games)
                assert await match.players["RED"].game(match.id, "{ version }")
        assert postgres.pid() == started_as
        await assert_log_is_as_acknowledged(postgres.url, games)

        async with busy_games(http, [server], 4) as later_games:
            with full(folder):
                await use_up_the_wal(postgres)
                await until_all_are_refused(later_games)
        assert postgres.pid() != started_as
        await assert_log_is_as_acknowledged(postgres.url, games + later_games)
        assert "Traceback" not in server.log, server.log
        assert "No space left on device" in server.log

    assert "Faults: 0" in await tablee("verify", **urls)


async def test_a_clock_that_ran_out_while_moves_were_refused_starts_afresh(
    http, own_urls, database, monkeypatch
):
    monkeypatch.setattr(timer_loop, "LEASE", timedelta(seconds=0.2))
    monkeypatch.setattr(timekeeper, "TOO_LATE", timedelta(seconds=0.5))
    is_too_late = "SELECT due_at < now() - interval '1.5 s' FROM commands ORDER BY version DESC"
    async with serving_in_this_process(own_urls) as server:
        ann, bob = await guests(http, [server], 2)
        game_id = await start_table(ann, bob, turnSeconds=1)
        async with database.connection() as connection:
            await connection.execute(REFUSE_COMMANDS)
        before = len(await events_until(ann, game_id, "GameStarted"))
        await eventually(lambda: database.fetch_value(is_too_late))
        await database.fetch("DROP TRIGGER no_room ON commands")

        happened = types_of(await events_until(ann, game_id, "ClockExtended"))

    assert happened[before] == "ClockExtended"
