"""Installs boardgame.io, and runs it in production mode."""

import os
import shutil
import subprocess
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import psutil
from msgspec import json

from bench.contender import Visitor
from bench.failure import Failure
from bench.peer.client import connected, lobby_at
from bench.peer.table import PeerTable
from bench.processes import serving
from bench.table import AnyTable, Watcher

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class RunningPeer:
    processes: Sequence[psutil.Process]
    address: str

    @asynccontextmanager
    async def table(self, seed: int) -> AsyncIterator[AnyTable]:
        async with (
            lobby_at(self.address) as lobby,
            connected(self.address) as host,
            connected(self.address) as guest,
        ):
            table = PeerTable(lobby, (host, guest), seed)
            await table.start_game()
            yield table

    @asynccontextmanager
    async def watcher(self, table: AnyTable) -> AsyncIterator[Watcher]:
        async with connected(self.address) as client:
            await client.follow(table)
            yield client

    def visitor(self, number: int) -> AbstractAsyncContextManager[Visitor]:
        return lobby_at(self.address)


@dataclass(frozen=True)
class Peer:
    database_url: str | None  # None for its in-memory store

    @contextmanager
    def run(self) -> Iterator[RunningPeer]:
        command = ["node", str(FOLDER / "server.js")]
        if self.database_url:
            url = urlsplit(self.database_url)
            place = {"username": url.username, "database": url.path[1:]}
            command.append(json.encode(place | dict(parse_qsl(url.query))).decode())
        environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
        with serving("boardgame.io", command, environment) as served:
            yield RunningPeer([served.process], served.address)


def install() -> str:
    """Unless that was done since the lock file changed. Gives Node's version."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise Failure(
            "boardgame.io needs Node 18 or later, with npm. Install them,"
            " or measure Tablée alone with --contender tablee."
        )
    installed, wanted = FOLDER / "node_modules/.package-lock.json", FOLDER / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        npm = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)
        if npm.returncode:
            raise Failure(f"npm could not install boardgame.io:\n{npm.stderr}")
    return subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")
