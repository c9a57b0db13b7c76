"""Finds the Postgres and Redis that the machine already has."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from infra.embedded.system_user import SystemUser

DEBIAN_POSTGRES = Path("/usr/lib/postgresql")


def installed_postgres(account: SystemUser) -> dict[int, Path]:
    """Each `postgres` that this user can run and that has its `initdb`, by major version."""
    candidates = [*_on_path("postgres"), *DEBIAN_POSTGRES.glob("*/bin/postgres")]
    bin_dirs = (_output(account, pg_config, "--bindir") for pg_config in _on_path("pg_config"))
    candidates += [Path(bin_dir, "postgres") for bin_dir in bin_dirs if bin_dir]
    programs = (candidate.resolve() for candidate in candidates)
    whole = (program for program in programs if os.access(program.with_name("initdb"), os.X_OK))
    return _by_major(account, whole, r"\(PostgreSQL\) (\d+)")


def installed_redis(account: SystemUser) -> dict[int, Path]:
    """Each Redis or Valkey that this user can run, by major version."""
    return _by_major(account, [*_on_path("redis-server"), *_on_path("valkey-server")], r"v=(\d+)")


def _on_path(name: str) -> Iterator[Path]:
    for folder in os.get_exec_path():
        if program := shutil.which(name, path=folder):
            yield Path(program).absolute()


def _by_major(account: SystemUser, programs: Iterable[Path], pattern: str) -> dict[int, Path]:
    found: dict[int, Path] = {}
    for program in programs:
        if version := re.search(pattern, _output(account, program, "--version")):
            found.setdefault(int(version[1]), program)
    return found


def _output(account: SystemUser, program: Path, option: str) -> str:
    """What the program prints, or nothing if this user cannot run it."""
    with suppress(OSError):
        succeeded, output = account.run([program, option])
        if succeeded:
            return output.strip()
    return ""
