"""The life of one server process, which may have been started by another Tablée."""

import signal
import socket
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, ClassVar

import psutil

from infra.embedded.failures import cause_in, explained
from infra.embedded.folders import (
    make_data_dir,
    make_enterable,
    make_private,
    remove_private,
    socket_folder,
)
from infra.embedded.locks import open_private, try_lock
from infra.embedded.system_user import SystemUser
from infra.errors import StartupError
from infra.settings import Settings

START_SECONDS = 120  # Recovery after a crash has the log to replay.
STOP_SECONDS = 20
KILL_SECONDS = 5
POLL_SECONDS = 0.02

# The shell writes its pid to the pid file, which is its standard input, and becomes the server.
# Were we to write it, being killed just before would leave a server that nobody can find.
RECORD_PID_THEN_RUN = ["/bin/sh", "-c", 'echo $$ >&0 && exec "$@"', "sh"]


class Server(ABC):
    """A server with no supervision. Making one prepares its folder and may download its program.

    Every process of the server inherits a lock on the pid file. So the lock is free exactly when
    all are gone, whatever stale files, zombies and reused pids suggest.
    """

    name: ClassVar[str]
    socket_name: ClassVar[str]
    stop_signal: ClassVar[signal.Signals]

    def __init__(self, settings: Settings) -> None:
        with explained(f"use {settings.data_dir} as TABLEE_DATA_DIR"):
            data_dir = settings.data_dir.resolve()
            self.folder = data_dir / self.name.lower()
            self.account = SystemUser.for_files(self.folder / "data", self.folder)
            make_data_dir(data_dir, self.account)
            make_enterable(self.folder)
        self.socket = socket_folder(self.folder) / self.socket_name
        self.log_file = self.folder / "log"
        self._pid_file = self.folder / "pid"
        with explained(f"start {self.name}"):
            self.program = self._find_program(settings.cache_dir.resolve())

    @property
    @abstractmethod
    def url(self) -> str:
        """The same for as long as the data folder stays in its place."""

    def pid(self) -> int | None:
        """The main process, if it is alive."""
        process = self._process()
        return process.pid if process else None

    def start(self) -> None:
        """Return once the server answers. One that is already running is adopted."""
        with explained(f"start {self.name}"):
            make_private(self.socket.parent, self.account)
            deadline = time.monotonic() + START_SECONDS
            while not self._answers():
                with open_private(self._pid_file) as pid_file:
                    if try_lock(pid_file):
                        self._launch(pid_file)
                        return
                # The server is on its way up or down, or has died and left workers behind.
                if self._process() is None:
                    self._kill_workers()
                self._pause(deadline)

    def stop(self) -> None:
        """Return once the server is gone. It is killed if it will not stop."""
        kill_at = time.monotonic() + STOP_SECONDS
        while self._has_processes():
            now = time.monotonic()
            if now > kill_at + KILL_SECONDS:
                return  # Out of our reach, as in another container. The next start adopts it.
            if process := self._process():
                with suppress(psutil.NoSuchProcess):
                    # Asked each time round: a server that has only just begun may miss a signal.
                    process.send_signal(self.stop_signal if now < kill_at else signal.SIGKILL)
                    process.resume()
            else:
                self._kill_workers()
            time.sleep(POLL_SECONDS)
        remove_private(self.socket.parent, self.account)

    @abstractmethod
    def _find_program(self, cache_dir: Path) -> Path: ...

    @abstractmethod
    def _options(self) -> list[str]: ...

    @abstractmethod
    def _signature(self) -> list[str]:
        """The options that end the command line and tell this server from any other process."""

    @abstractmethod
    def _answers(self) -> bool: ...

    @abstractmethod
    def _prepare(self, pid_file: BinaryIO) -> None:
        """Get the files ready. The pid file is locked, so none of our processes is using them."""

    def _workers(self) -> list[psutil.Process]:
        """The processes that could outlive the main one."""
        return []

    def _exchange(self, request: bytes) -> bytes:
        """The start of the server's reply, or nothing if it gives none."""
        with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
            connection.settimeout(1)
            connection.connect(str(self.socket))
            connection.sendall(request)
            return connection.recv(1024)
        return b""

    def _launch(self, pid_file: BinaryIO) -> None:
        pid_file.truncate(0)
        self._prepare(pid_file)
        with open_private(self.log_file) as log:
            log_start = self.log_file.stat().st_size
            child = self.account.spawn(
                [*RECORD_PID_THEN_RUN, self.program, *self._options(), *self._signature()],
                stdin=pid_file,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        threading.Thread(target=child.wait, name=f"{self.name} reaper", daemon=True).start()
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            if child.returncode is not None:
                cause = cause_in(self.log_file.read_bytes()[log_start:].decode(errors="replace"))
                raise StartupError(f"{self.name} exited at start: {cause}. See {self.log_file}.")
            self._pause(deadline)

    def _pause(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise StartupError(
                f"{self.name} did not answer within {START_SECONDS} seconds. See {self.log_file}."
            )
        time.sleep(POLL_SECONDS)

    def _process(self) -> psutil.Process | None:
        """The process that the pid file names, provided that it is this very server."""
        signature = self._signature()
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(int(self._pid_file.read_bytes()))
            ours = process.uids().real == self.account.uid
            if ours and process.cmdline()[-len(signature) :] == signature:
                return process
        return None

    def _has_processes(self) -> bool:
        with suppress(FileNotFoundError), self._pid_file.open("rb") as pid_file:
            return not try_lock(pid_file)
        return False

    def _kill_workers(self) -> None:
        for worker in self._workers():
            with suppress(psutil.NoSuchProcess):
                worker.kill()
