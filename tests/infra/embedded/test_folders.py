import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from infra.embedded import Postgres, Redis, servers
from infra.embedded.folders import make_enterable
from infra.settings import Settings
from tests.infra.embedded.probes import (
    ORDINARY_UID,
    OWN_POSTGRES,
    both_answer,
    bus,
    leave,
    mode,
    processes,
    ready,
    refusal,
)


def test_a_long_odd_and_missing_data_path_works_under_a_strict_umask(folder):
    settings = Settings(data_dir=folder / 'l\'été, "à" $HOME' / ("long" * 40))
    umask = os.umask(0o077)
    try:
        with servers(settings) as running:
            assert both_answer(running)
    finally:
        os.umask(umask)
    assert not Postgres(settings).socket.parent.exists()


def test_another_process_never_finds_a_new_folder_closed(folder, monkeypatch):
    first_modes, mkdir = [], Path.mkdir

    def watched(path, *arguments, **options):
        mkdir(path, *arguments, **options)
        first_modes.append(mode(path))

    monkeypatch.setattr(Path, "mkdir", watched)
    usual = os.umask(0o077)
    try:
        make_enterable(folder / "outer" / "inner")
    finally:
        assert os.umask(usual) == 0o077
    assert first_modes == [0o755, 0o755]


def test_a_fresh_private_temp_folder_works_and_stays_unlistable(fresh):
    fresh.data_dir.mkdir(mode=0o700)
    with servers(replace(fresh, database_url=OWN_POSTGRES)) as running:
        assert bus(running, "PING")
    assert mode(fresh.data_dir) & 0o066 == 0


def test_an_ordinary_user_runs_the_servers_as_themselves(fresh, tablee, bin_dir):
    fresh.data_dir.mkdir(mode=0o700)
    os.chown(fresh.data_dir, ORDINARY_UID, -1)
    user = ready(tablee(fresh, uid=ORDINARY_UID))
    with servers(fresh) as running:
        assert both_answer(running)
        assert [process.uids().real for process in processes(fresh)] == [ORDINARY_UID] * 2
    leave(user)
    assert processes(fresh) == []
    assert mode(fresh.data_dir) == 0o700


@pytest.mark.parametrize("setting", ["data_dir", "cache_dir"])
def test_a_folder_that_the_servers_cannot_enter_is_named_and_left_closed(fresh, folder, setting):
    closed = folder / "closed"
    closed.mkdir(mode=0)
    line = refusal(replace(fresh, **{setting: closed / "inner" / "tablee"}))
    assert f"cannot enter {closed}: set TABLEE_{setting.upper()}" in line
    assert mode(closed) == 0


def test_a_data_folder_that_is_a_file_is_refused(fresh):
    fresh.data_dir.touch()
    assert f"TABLEE_DATA_DIR: Not a folder ({fresh.data_dir})" in refusal(fresh)


def test_a_data_folder_that_cannot_be_written_is_refused(fresh, tablee):
    fresh.data_dir.mkdir(mode=0o555)
    _, errors = tablee(fresh, uid=ORDINARY_UID).communicate()
    assert f"StartupError: Cannot use {fresh.data_dir} as TABLEE_DATA_DIR: Permission" in errors


def test_a_link_planted_as_the_socket_folder_is_refused(folder):
    settings = Settings(data_dir=folder / "a,b", database_url=OWN_POSTGRES)
    planted = Redis(settings).socket.parent
    planted.symlink_to(folder)
    try:
        assert f"{planted} is not a folder of" in refusal(settings)
        assert mode(folder) == 0o755
    finally:
        planted.unlink()


def test_a_server_that_exits_at_start_gives_its_reason_and_its_log(settings):
    postgres = Postgres(settings)
    (postgres.data / "postgresql.auto.conf").write_text("wal_level = minimal\n")
    line = refusal(settings)
    assert "max_wal_senders" in line
    assert str(postgres.log_file) in line
