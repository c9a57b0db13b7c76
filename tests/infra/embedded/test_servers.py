import os
import signal

import psutil
from msgspec.structs import replace

from infra.doctor.postgres import CONNECTIONS_PER_PROCESS
from infra.embedded import Postgres, Redis, servers
from infra.settings import Settings
from tests.infra.embedded.probes import (
    OWN_POSTGRES,
    OWN_REDIS,
    both_answer,
    bus,
    is_alive,
    leave,
    mode,
    processes,
    ready,
    sql,
    wait_until,
)


def test_with_both_urls_set_nothing_is_installed_or_started(folder):
    settings = Settings(
        database_url=OWN_POSTGRES,
        redis_url=OWN_REDIS,
        data_dir=folder / "data",
        cache_dir=folder / "cache",
    )
    with servers(settings) as running:
        assert running == settings
    assert list(folder.iterdir()) == []


def test_only_the_server_whose_url_is_empty_is_embedded(fresh):
    with servers(replace(fresh, database_url=OWN_POSTGRES)) as running:
        assert running.database_url == OWN_POSTGRES
        assert bus(running, "PING")
    assert [entry.name for entry in fresh.data_dir.iterdir()] == ["redis"]


def test_postgres_is_durable_in_utf8_and_utc_whatever_the_environment(settings, monkeypatch):
    monkeypatch.setenv("TZ", "Europe/Paris")
    monkeypatch.setenv("PGPORT", "1")
    with servers(settings) as running:
        assert sql(running, "SHOW fsync") == "on"
        assert sql(running, "SHOW server_encoding") == "UTF8"
        assert sql(running, "SHOW timezone") == "UTC"
        assert int(sql(running, "SHOW max_connections")) > 20 * CONNECTIONS_PER_PROCESS
        sql(running, "CREATE DATABASE other")
        other = replace(running, database_url=running.database_url.replace("/postgres?", "/other?"))
        assert sql(other, "SELECT current_database()") == "other"


def test_the_servers_are_unprivileged_and_listen_only_in_private_folders(settings):
    with servers(settings) as running:
        assert sql(running, "SHOW listen_addresses") == ""
        assert bus(running, "INFO")["tcp_port"] == 0
        for server in (Postgres(settings), Redis(settings)):
            assert 0 not in psutil.Process(server.pid()).uids()
            assert server.socket.is_socket()
            assert mode(server.socket.parent) == 0o700


def test_postgres_keeps_its_data_across_a_restart_and_redis_keeps_nothing(settings):
    with servers(settings) as running:
        sql(running, "INSERT INTO moves VALUES ('second')")
        bus(running, "SET", "key", "value")
    with servers(settings) as running:
        assert sql(running, "SELECT count(*) FROM moves") == 2
        assert bus(running, "GET", "key") is None


def test_processes_that_start_together_share_servers_that_the_last_one_stops(fresh, tablee):
    first, second = map(ready, [tablee(fresh), tablee(fresh)])
    with servers(fresh) as running:
        started = processes(fresh)
        leave(first)
        leave(second)
        assert both_answer(running)
        assert processes(fresh) == started
    wait_until(lambda: not any(map(is_alive, started)))


def test_ctrl_c_reaches_tablee_alone_which_then_stops_the_servers_cleanly(settings, tablee):
    user = ready(tablee(settings))
    postgres = Postgres(settings)
    started = processes(settings)
    os.killpg(user.pid, signal.SIGINT)
    assert user.stdout.readline() == "interrupted\n"
    assert both_answer(Settings(database_url=postgres.url, redis_url=Redis(settings).url))
    assert processes(settings) == started
    leave(user)
    assert processes(settings) == []
    assert postgres.log_file.read_text().endswith("database system is shut down\n")


def test_ctrl_c_while_the_servers_start_leaves_none_running(settings, tablee):
    postgres = Postgres(settings)
    user = tablee(settings)
    wait_until(postgres.pid)
    os.killpg(user.pid, signal.SIGINT)
    user.communicate()
    assert processes(settings) == []


def test_a_frozen_server_still_stops_by_its_own_means(fresh):
    server = Redis(fresh)
    server.start()
    os.kill(server.pid(), signal.SIGSTOP)
    server.stop()
    assert server.pid() is None
    assert "ready to exit" in server.log_file.read_text()
