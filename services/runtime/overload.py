"""Load shedding: an overloaded process refuses at once, beginning with what can wait."""

import asyncio
import math
import time

from domain.refusals import Refusal, RefusalCode
from infra.monitoring import metrics
from infra.settings import Settings
from services.runtime.errors import Refused
from services.runtime.on_exit import OnExit

SAMPLE_SECONDS = 0.1
LASTING_SECONDS = 1.0
TURNS_PER_COMMAND = 4  # of the event loop, between a request and its answer

BUSY = Refusal(
    RefusalCode.UNAVAILABLE, "SERVER_BUSY", "The server is busy. Try again in a moment.", 2
)
STOPPING = Refusal(
    RefusalCode.UNAVAILABLE, "SERVER_STOPPING", "This replica is stopping. Try again.", 1
)


class _Delay:
    """Detects a sustained delay. After a mere burst or pause, some samples are short again."""

    def __init__(self, tolerated: float) -> None:
        self._tolerated = tolerated
        self._long_since = self._long_until = -math.inf

    def note(self, seconds: float) -> None:
        now = time.monotonic()
        if seconds <= self._tolerated:
            self._long_until = -math.inf
            return
        if now - seconds > self._long_until + LASTING_SECONDS:
            self._long_since = now
        self._long_until = now

    @property
    def is_lasting(self) -> bool:
        is_recent = time.monotonic() - self._long_until < LASTING_SECONDS + self._tolerated
        return is_recent and self._long_until - self._long_since >= LASTING_SECONDS


class LoadShedder:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._commands = _Delay(settings.busy_seconds)
        self._event_loop = _Delay(settings.busy_seconds / TURNS_PER_COMMAND)
        self._connections = 0
        self._in_flight = 0
        self._has_settled: asyncio.Event | None = None

    @property
    def is_busy(self) -> bool:
        return self._commands.is_lasting or self._event_loop.is_lasting

    def note_accepted_command(self, seconds: float) -> None:
        self._commands.note(seconds)

    def check_new_game(self) -> Refusal | None:
        return _shed("new_game") if self.is_busy else None

    def begin_operation(self, *, is_query: bool, is_bulky: bool) -> Refusal | None:
        """Unless it refuses, `end_operation` must follow. Queries leave half the room to moves."""
        if self._has_settled:
            return STOPPING
        room = self._settings.max_in_flight / (2 if is_query else 1)
        if self._in_flight >= room or (is_query and is_bulky and self.is_busy):
            return _shed("query" if is_query else "mutation")
        self._in_flight += 1
        return None

    def end_operation(self) -> None:
        self._in_flight -= 1
        if self._has_settled and not self._in_flight:
            self._has_settled.set()

    def connection(self) -> OnExit:
        if self._connections >= self._settings.max_connections:
            raise Refused(_shed("connection"))
        self._count_connections(1)
        return OnExit(self._count_connections, -1)

    def _count_connections(self, more: int) -> None:
        self._connections += more
        metrics.CONNECTIONS.inc(more)

    async def settle(self) -> None:
        """Takes on no more operations, and waits for those in flight."""
        self._has_settled = asyncio.Event()
        if self._in_flight:
            await self._has_settled.wait()

    async def run(self) -> None:
        while True:
            expected = time.monotonic() + SAMPLE_SECONDS
            await asyncio.sleep(SAMPLE_SECONDS)
            lag = max(0, time.monotonic() - expected)
            self._event_loop.note(lag)
            metrics.LOOP_LAG.observe(lag)


def _shed(kind: str) -> Refusal:
    metrics.SHED[kind].inc()
    return BUSY
