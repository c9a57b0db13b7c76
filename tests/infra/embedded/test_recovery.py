import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import asyncpg
import psutil
import pytest
from structlog.testing import capture_logs

from infra.embedded import Postgres, Redis, servers
from infra.settings import Settings
from tests.infra.embedded.probes import (
    both_answer,
    bus,
    is_alive,
    processes,
    ready,
    sql,
    wait_until,
)


def test_servers_orphaned_by_kill_9_are_adopted_and_then_stopped(settings, tablee):
    user = ready(tablee(settings))
    orphans = processes(settings)
    user.kill()
    user.wait()
    with servers(settings) as running:
        assert both_answer(running)
        assert processes(settings) == orphans
    wait_until(lambda: not any(map(is_alive, orphans)))


def test_after_a_crash_a_stranger_with_the_old_pid_is_neither_trusted_nor_hit(settings, tablee):
    user = ready(tablee(settings))
    postgres, bus_server = Postgres(settings), Redis(settings)
    sql(Settings(database_url=postgres.url), "INSERT INTO moves VALUES ('second')")
    crashed = psutil.Process(user.pid).children(recursive=True)
    user.kill()
    for process in crashed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: not any(map(is_alive, crashed)))

    with postgres.account.spawn(["cat"], stdin=subprocess.PIPE) as stranger:
        for stale in (
            postgres.folder / "pid",
            postgres.data / "postmaster.pid",
            Path(f"{postgres.socket}.lock"),
            bus_server.folder / "pid",
        ):
            _, rest = stale.read_text().split("\n", 1)
            stale.write_text(f"{stranger.pid}\n{rest}")
        assert processes(settings) == []
        with servers(settings) as running:
            assert sql(running, "SELECT count(*) FROM moves") == 2
            assert bus(running, "PING")
        assert stranger.poll() is None


def test_postgres_starts_again_although_a_busy_worker_outlived_it(settings):
    postgres = Postgres(settings)
    running = Settings(database_url=postgres.url)
    spin = "DO $$ BEGIN LOOP END LOOP; END $$"
    spinning = f"SELECT true FROM pg_stat_activity WHERE query = '{spin}'"
    postgres.start()
    with ThreadPoolExecutor() as pool:
        query = pool.submit(sql, running, spin)
        wait_until(lambda: sql(running, spinning))
        os.kill(postgres.pid(), signal.SIGKILL)
        postgres.start()
    assert isinstance(query.exception(), asyncpg.ConnectionDoesNotExistError)
    assert sql(running, "SELECT move FROM moves") == "first"


def test_servers_that_die_in_use_are_started_again_and_that_is_logged(settings):
    def logged(event):
        return sorted(entry["server"] for entry in logs if entry["event"] == event)

    with capture_logs() as logs, servers(settings) as running:
        for process in processes(settings):
            process.kill()
        wait_until(lambda: logged("embedded server restarted") == ["Postgres", "Redis"])
        assert logged("embedded server died") == ["Postgres", "Redis"]
        assert both_answer(running)


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
@pytest.mark.lengthy
def test_an_interrupted_initdb_is_redone(fresh, tablee, interruption):
    postgres = Postgres(fresh)
    user = tablee(fresh)
    wait_until((postgres.folder / "data.draft" / "PG_VERSION").exists)
    user.send_signal(interruption)
    user.communicate()
    assert not postgres.data.exists()
    with servers(fresh) as running:
        assert both_answer(running)
