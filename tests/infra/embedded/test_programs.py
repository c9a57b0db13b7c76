import os
import shutil
import socket

import pytest
from msgspec.structs import replace

from infra.embedded import Postgres, Redis, download, programs, servers
from infra.embedded.system_user import SystemUser
from tests.infra.embedded.probes import OWN_POSTGRES, OWN_REDIS, both_answer, bus, refusal, sql


@pytest.mark.lengthy
def test_an_interrupted_install_is_redone_once_and_then_needs_no_network(
    fresh, folder, tablee, request
):
    settings = replace(fresh, cache_dir=folder / "cache", database_url=OWN_POSTGRES)
    half_installed = download.Download(settings.cache_dir).bin_dir / "redis-server"
    half_installed.parent.mkdir(parents=True)
    half_installed.touch(mode=0o755)
    umask = os.umask(0o077)
    users = [tablee(settings), tablee(replace(settings, data_dir=folder / "other"))]
    os.umask(umask)

    outputs, errors = zip(*(user.communicate() for user in users), strict=True)
    assert outputs == ("ready\n", "ready\n"), errors
    assert "".join(errors).count("Installing Postgres and Redis") == 1

    request.getfixturevalue("offline")
    with servers(settings) as running:
        assert bus(running, "INFO")["executable"] == str(half_installed)


def test_a_half_install_that_another_process_removes_is_not_called_closed(
    bin_dir, offline, monkeypatch
):
    half_installed = download.Download(offline.cache_dir).bin_dir
    half_installed.mkdir(parents=True)
    can_enter = SystemUser.can_enter

    def removed_at_the_worst_moment(account, folder):
        if folder.is_relative_to(offline.cache_dir):
            shutil.rmtree(half_installed.parent, ignore_errors=True)
        return can_enter(account, folder)

    monkeypatch.setattr(SystemUser, "can_enter", removed_at_the_worst_moment)
    monkeypatch.setenv("PATH", str(bin_dir))
    assert Redis(offline).program == bin_dir / "redis-server"


def test_a_whole_install_that_the_servers_cannot_enter_is_named(offline):
    installed = download.Download(offline.cache_dir).bin_dir
    installed.parent.mkdir(parents=True)
    installed.with_name("installed-at").write_bytes(bytes(installed.parent))
    installed.mkdir(mode=0)
    assert f"cannot enter {installed}: set TABLEE_CACHE_DIR" in refusal(offline)


def test_offline_the_installed_programs_are_used(bin_dir, settings, offline, monkeypatch):
    monkeypatch.setenv("PATH", str(bin_dir))
    with servers(offline) as running:
        assert both_answer(running)
        assert Postgres(offline).bin_dir == bin_dir


def test_a_network_that_never_answers_counts_as_offline(bin_dir, offline, folder, monkeypatch):
    (folder / "valkey-server").symlink_to(bin_dir / "redis-server")
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(programs, "PATIENCE_WITH_FALLBACK_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/c")
        assert Redis(offline).program == folder / "valkey-server"


def test_offline_with_nothing_installed_one_line_says_what_to_do(offline, capfd):
    assert refusal(offline).endswith("install Postgres 15 or later, or set DATABASE_URL.")
    assert refusal(replace(offline, database_url=OWN_POSTGRES)).endswith("or set REDIS_URL.")
    assert capfd.readouterr() == ("", "")


def test_data_made_by_another_major_version_is_refused_and_left_untouched(settings):
    data = Postgres(settings).data
    (data / "PG_VERSION").write_text("99\n")
    before = {path: path.stat().st_mtime_ns for path in data.rglob("*")}
    assert f"install Postgres 99, which made {data}" in refusal(settings)
    assert {path: path.stat().st_mtime_ns for path in data.rglob("*")} == before


def test_data_is_opened_by_the_installed_postgres_of_its_own_major_version(
    bin_dir, settings, monkeypatch
):
    monkeypatch.setattr(programs, "POSTGRES_MAJOR", 99)  # As in a later Tablée.
    monkeypatch.setenv("PATH", str(bin_dir))
    empty_cache = settings.data_dir / "cache"
    with servers(replace(settings, cache_dir=empty_cache, redis_url=OWN_REDIS)) as running:
        assert sql(running, "SELECT move FROM moves") == "first"
    assert not empty_cache.exists()
