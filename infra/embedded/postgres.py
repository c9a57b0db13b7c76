"""The embedded Postgres."""

import shutil
import signal
import struct
import sys
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

import psutil

from infra.embedded.failures import cause_in, explained
from infra.embedded.folders import make_private, rename_durably
from infra.embedded.programs import major_that_made, postgres_program
from infra.embedded.server import Server
from infra.errors import StartupError
from infra.settings import Settings

USER = "tablee"
DATABASE = "postgres"
PORT = 5432  # No TCP port is opened: the number only names the socket.
MAX_CONNECTIONS = 300  # for 20 workers. Postgres's default of 100 is too few for 8.

PROTOCOL_3 = 3 << 16
CANNOT_CONNECT_NOW = b"C57P03"


def major_of_data(settings: Settings) -> int | None:
    """The version of Postgres that made the data, if there is any. Asking creates nothing."""
    with explained(f"use {settings.data_dir} as TABLEE_DATA_DIR"):
        return major_that_made(settings.data_dir / "postgres" / "data")


def durability_options(platform: str) -> list[str]:
    """On macOS, a plain fsync stops at the drive's cache, which a power cut empties."""
    through_the_cache = ["--wal_sync_method=fsync_writethrough"] if platform == "darwin" else []
    return ["--fsync=on", *through_the_cache]


class Postgres(Server):
    name = "Postgres"
    socket_name = f".s.PGSQL.{PORT}"
    stop_signal = signal.SIGINT  # A fast shutdown: clean, but it does not wait for clients.

    @property
    def url(self) -> str:
        # The port is spelled out so that a PGPORT in the environment does not replace it.
        return f"postgresql://{USER}@/{DATABASE}?host={quote(str(self.socket.parent))}&port={PORT}"

    @property
    def bin_dir(self) -> Path:
        """Where this version's `pg_dump`, `psql` and the rest are."""
        return self.program.parent

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def _find_program(self, cache_dir: Path) -> Path:
        return postgres_program(cache_dir, self.account, self.data)

    def _options(self) -> list[str]:
        return [
            "--listen_addresses=",
            f"--unix_socket_directories={self.socket.parent}",
            f"--port={PORT}",
            f"--max_connections={MAX_CONNECTIONS}",
            *durability_options(sys.platform),
            "--timezone=UTC",
        ]

    def _signature(self) -> list[str]:
        return ["-D", str(self.data)]

    def _answers(self) -> bool:
        # As for pg_isready, any reply will do but "starting up" or "shutting down".
        parameters = f"user\0{USER}\0database\0{DATABASE}\0\0".encode()
        reply = self._exchange(struct.pack("!II", 8 + len(parameters), PROTOCOL_3) + parameters)
        return bool(reply) and CANNOT_CONNECT_NOW not in reply

    def _prepare(self, pid_file: BinaryIO) -> None:
        if not self.data.exists():
            self._create_data(pid_file)
        # Postgres trusts its lock files while their pid exists, even as a zombie or as another
        # program. They stay only for a Postgres that somebody started by hand on this data.
        if not self._workers():
            (self.data / "postmaster.pid").unlink(missing_ok=True)
            self.socket.with_name(f"{self.socket_name}.lock").unlink(missing_ok=True)

    def _create_data(self, pid_file: BinaryIO) -> None:
        """Run initdb aside, so that the data folder is either whole or missing."""
        draft = self.folder / "data.draft"
        if draft.exists():
            shutil.rmtree(draft)
        make_private(draft, self.account)
        # Trust is safe here: only those who can enter the socket's folder can connect.
        options = [f"--username={USER}", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        succeeded, output = self.account.run(
            [self.bin_dir / "initdb", *options, draft],
            pass_fds=[pid_file.fileno()],  # If we are killed, the next start waits for initdb.
        )
        if not succeeded:
            raise StartupError(f"Cannot create {self.data}: {cause_in(output)}.")
        rename_durably(draft, self.data)

    def _workers(self) -> list[psutil.Process]:
        # A worker that is busy with a query does not notice that the main process has died.
        return [
            process
            for process in psutil.process_iter(["name", "cwd"])
            if process.info == {"name": "postgres", "cwd": str(self.data)}
        ]
