"""Ways to use the embedded servers, and to look at them."""

import asyncio
import os
import pwd
import stat
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import asyncpg
import psutil
import pytest
import redis.asyncio

from infra.embedded import Postgres, Redis, servers
from infra.errors import StartupError

PROJECT = Path(__file__).parents[3]
ORDINARY_UID = os.geteuid() or pwd.getpwnam("nobody").pw_uid
OWN_POSTGRES = "postgresql://localhost/never-connected-to"
OWN_REDIS = "redis://localhost/0"

# Uses the servers until its input ends. It may give up root, but only after its imports, as
# another user may be unable to read this Python.
TABLEE = """
import os, signal, sys
from infra.embedded import servers
from infra.settings import read_settings

signal.signal(signal.SIGINT, signal.default_int_handler)
if (uid := int(sys.argv[1])) != os.geteuid():
    os.setgroups([])
    os.setgid(uid)
    os.setuid(uid)
with servers(read_settings()):
    try:
        print("ready", flush=True)
        sys.stdin.read()
    except KeyboardInterrupt:
        print("interrupted", flush=True)
        sys.stdin.read()
"""


@contextmanager
def enterable_folder():
    """Unlike pytest's `tmp_path`, which the servers' user cannot enter when we are root."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name).resolve()


def sql(settings, query):
    async def fetch():
        connection = await asyncpg.connect(settings.database_url)
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    return asyncio.run(fetch())


def bus(settings, *command):
    async def execute():
        async with redis.asyncio.from_url(settings.redis_url) as client:
            return await client.execute_command(*command)

    return asyncio.run(execute())


def both_answer(settings):
    return sql(settings, "SELECT true") and bus(settings, "PING")


def processes(settings):
    return [psutil.Process(pid) for kind in (Postgres, Redis) if (pid := kind(settings).pid())]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def ready(process):
    assert process.stdout.readline() == "ready\n", process.communicate()
    return process


def leave(process):
    _, errors = process.communicate()
    assert process.returncode == 0, errors


def refusal(settings):
    with pytest.raises(StartupError) as raised, servers(settings):
        pass
    [line] = str(raised.value).splitlines()
    return line
