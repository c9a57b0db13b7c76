"""What Postgres and the web server can do with none of Tablée's code in the way."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import uvloop

from bench.crowd import gathered
from bench.failure import Failure, patiently
from bench.load import Load
from bench.processes import Served, serving
from bench.report import Figures
from bench.sockets import opened
from bench.storage import Storage
from bench.usage import Meter
from infra.migrations import migrate
from infra.postgres.database import connect

HERE = Path(__file__).parent
CONNECTIONS = 10
ROWS_IN_A_BATCH = 50
UPDATE_BYTES = 2_000  # about those of an update of Labyrinth


def append(empty: Storage, load: Load) -> Figures:
    with empty.copy() as storage:
        asyncio.run(_migrate(storage.database_url))
        return {
            "single_appends_per_second": _pgbench(storage, load, CONNECTIONS, rows=1),
            "batched_appends_per_second": _pgbench(storage, load, 1, ROWS_IN_A_BATCH),
        }


async def _migrate(url: str) -> None:
    async with connect(url) as database:
        await migrate(database)


def _pgbench(storage: Storage, load: Load, connections: int, rows: int) -> float:
    program = Path(storage.postgres.exe()).with_name("pgbench")
    if not program.exists():
        raise Failure(f"There is no pgbench in {program.parent}.")
    seconds = int(load.seconds / 4)
    options = [
        *("--no-vacuum", "--protocol=prepared", f"--client={connections}"),
        *(f"--define=rows={rows}", f"--file={HERE / 'append.sql'}"),
        f"--time={seconds}" if seconds else "--transactions=10",
    ]
    run = subprocess.run([program, *options, storage.database_url], capture_output=True, text=True)
    commits = re.search(r"^tps = ([\d.]+)", run.stdout, re.MULTILINE)
    if run.returncode or not commits:
        raise Failure(f"pgbench failed:\n{run.stderr}")
    return rows * float(commits[1])


def broadcast(storage: Storage, load: Load) -> Figures:
    with serving("The bare server", [sys.executable, "-P", HERE / "bare_broadcast.py"]) as server:
        return uvloop.run(_broadcast(server, storage, load))


async def _broadcast(server: Served, storage: Storage, load: Load) -> Figures:
    update = b"a" * UPDATE_BYTES
    async with (
        gathered(opened(f"ws://{server.address}/") for _ in range(load.watchers)) as sockets,
        patiently("it broadcast", load.seconds),
    ):
        deliveries = 0
        meter = Meter([server.process], storage)
        end = perf_counter() + load.seconds / 2
        while not deliveries or perf_counter() < end:
            sockets[0].send(update)
            for socket in sockets:
                await socket.receive()
            deliveries += len(sockets)
        return meter.read(deliveries, "delivery", "deliveries") | {"deliveries": deliveries}
