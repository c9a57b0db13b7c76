"""`tablee serve` in a process that may be harmed."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from faults.cluster.clocks import SettableClock
from faults.errors import CannotRun
from releases import Installation

TABLEE = (str(Path(sys.executable).with_name("tablee")),)
START_SECONDS = 180
STOP_SECONDS = 60
RESTART_SECONDS = 0.5


def environment_with(settings: Mapping[str, str]) -> dict[str, str]:
    """None of the caller's settings is passed on: they might name a database that matters."""
    ours = ("TABLEE_", "DATABASE_URL", "REDIS_URL", "PG")
    kept = {name for name in os.environ if not name.startswith(ours)} | {"TABLEE_CACHE_DIR"}
    return {name: os.environ[name] for name in kept & os.environ.keys()} | dict(settings)


class Replica:
    def __init__(
        self, settings: Mapping[str, str], log_file: Path, clock: SettableClock | None
    ) -> None:
        self._environment = environment_with({**settings, **(clock.environment if clock else {})})
        self.clock = clock
        self.release: Installation | None = None  # what its next start runs, if not today's code
        self._process: asyncio.subprocess.Process | None = None
        self._address: str | None = None
        self.log_file = log_file
        self.problems: list[str] = []  # the times that it did not end as it was told to
        self.longest_start_seconds = self.longest_stop_seconds = 0.0

    @property
    def address(self) -> str | None:
        """None once the process is gone, as its port may then be anybody's."""
        return self._address if self._process and self._process.returncode is None else None

    async def start(self) -> None:
        """Tries again as a supervisor would, since no replica starts without Postgres."""
        try:
            async with asyncio.timeout(START_SECONDS):
                while not await self._launch():  # noqa: ASYNC110 (these are retries)
                    await asyncio.sleep(RESTART_SECONDS)
        except TimeoutError:
            last_words = self.log_file.read_text().strip().rpartition("\n")[2]
            raise CannotRun(f"A replica did not start. It last said: {last_words}") from None

    async def kill(self) -> None:
        await self._end(signal.SIGKILL, expected_status=-signal.SIGKILL)

    async def stop(self) -> None:
        began = time.monotonic()
        await self._end(signal.SIGTERM, expected_status=0)
        self.longest_stop_seconds = max(self.longest_stop_seconds, time.monotonic() - began)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    def resident_bytes(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process and self.address:
                return psutil.Process(self._process.pid).memory_info().rss
        return None

    def open_files(self) -> int:
        """Most are its clients' connections."""
        with suppress(psutil.Error):
            if self._process and self.address:
                return psutil.Process(self._process.pid).num_fds()
        return 0

    async def _launch(self) -> bool:
        began, self._address = time.monotonic(), None
        with self.log_file.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *([self.release.tablee] if self.release else TABLEE),
                *("serve", "--port", "0"),
                env=self._environment,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                # Or a frozen one is hung up on when the shell that began the run ends.
                start_new_session=True,
            )
        assert self._process.stdout
        announcement = (await self._process.stdout.readline()).decode()
        self._address = announcement.partition("is ready at http://")[2].strip() or None
        if self._address is None:
            await self._process.wait()
        self.longest_start_seconds = max(self.longest_start_seconds, time.monotonic() - began)
        return self._address is not None

    async def _end(self, number: signal.Signals, expected_status: int) -> None:
        if self._process is None:
            return
        had_ended = self._process.returncode is not None
        self._signal(number)
        try:
            async with asyncio.timeout(STOP_SECONDS):
                status = await self._process.wait()
        except TimeoutError:
            self.problems.append(f"was still running {STOP_SECONDS} seconds after {number.name}")
            await self.kill()
            return
        if had_ended:
            self.problems.append(f"ended by itself, with status {status}")
        elif status != expected_status:
            self.problems.append(f"ended with status {status} after {number.name}")
        self._process = None

    def _signal(self, number: signal.Signals) -> None:
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.send_signal(number)
