"""What is decided for macOS and WSL. Neither runs here, so these give what each would answer."""

import platform
import subprocess
import sys

import pytest

from api.cli.serve import invitation
from infra.doctor.postgres import durability_of
from infra.embedded.postgres import durability_options
from infra.open_files import highest_accepted

INFINITE = 2**63 - 1
MAC = "PostgreSQL 18.1 on aarch64-apple-darwin24.6.0, compiled by clang"
LINUX = "PostgreSQL 18.1 on x86_64-pc-linux-gnu, compiled by gcc"


def test_the_embedded_postgres_writes_through_the_drives_cache_on_macos_alone():
    assert durability_options("darwin") == ["--fsync=on", "--wal_sync_method=fsync_writethrough"]
    assert durability_options("linux") == ["--fsync=on"]


@pytest.mark.parametrize(
    ("build", "method", "verdict"),
    [(MAC, "open_datasync", "FAIL"), (MAC, "fsync_writethrough", "ok"), (LINUX, "fdatasync", "ok")],
)
def test_the_doctor_knows_which_way_of_syncing_is_durable(build, method, verdict):
    assert durability_of([], build, method).verdict == verdict


@pytest.mark.parametrize("most", [256, 257, 10_240, 24_576, 245_760, INFINITE])
def test_open_files_rise_to_the_most_that_the_system_accepts(most):
    limits = [256]

    def try_to_set(limit):
        if limit <= most:
            limits.append(limit)
        return limit <= most

    assert highest_accepted(256, INFINITE, try_to_set) == limits[-1] == most


def test_a_real_process_raises_its_limit():
    script = """
from resource import RLIMIT_NOFILE, getrlimit, setrlimit
from infra.open_files import raise_open_files_limit
setrlimit(RLIMIT_NOFILE, (256, 900))
print(raise_open_files_limit(), *getrlimit(RLIMIT_NOFILE))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"900"] * 3


@pytest.mark.parametrize(
    ("kernel", "mode", "is_reachable"),
    [
        ("6.6.87.2-microsoft-standard-WSL2", "nat", False),
        ("4.19.128-microsoft-standard", None, False),
        ("6.6.87.2-microsoft-standard-WSL2", "mirrored", True),
        ("4.4.0-19041-Microsoft", None, True),
        ("6.1.0-37-amd64", None, True),
    ],
)
def test_an_address_that_wsl_hides_comes_with_what_to_do(
    monkeypatch, tmp_path, kernel, mode, is_reachable
):
    monkeypatch.setattr(platform, "release", lambda: kernel)
    monkeypatch.setenv("PATH", str(tmp_path))
    if mode:
        (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}")
        (tmp_path / "wslinfo").chmod(0o755)

    text = invitation(["http://172.20.1.2:8123/"])

    assert ("scan this" in text) == is_reachable
    assert ("networkingMode=mirrored" in text) != is_reachable
    assert ("connectport=8123 connectaddress=172.20.1.2" in text) != is_reachable
