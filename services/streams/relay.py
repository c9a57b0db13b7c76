"""Keeps watched games up to date with what other replicas append."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from msgspec import DecodeError, msgpack
from msgspec.structs import astuple

from infra.errors import Unavailable
from infra.eventlog.event_store import Record
from infra.redis.bus import Bus
from services.streams.histories import Histories

# A lost last message leaves no gap to notice, so every watched game is also read this often.
POLL_SECONDS = 1.0


class _Message(Record, frozen=True):
    """Release 1 sends a bare record, and reads this as one."""

    previous_at: datetime | None = None


_messages = msgpack.Decoder(_Message)


class Relay:
    def __init__(self, bus: Bus, histories: Histories) -> None:
        self._bus = bus
        self._histories = histories
        self._followers: Counter[str] = Counter()  # by game
        self._suspect: set[str] = set()
        self._has_suspects = asyncio.Event()

    def publish(self, record: Record, previous_at: datetime | None) -> None:
        message = _Message(*astuple(record), previous_at)  # type: ignore[call-arg]
        self._bus.publish(_channel(record.game_id), msgpack.encode(message))

    @contextmanager
    def following(self, game_id: str) -> Iterator[None]:
        if game_id not in self._followers:
            self._bus.listen(_channel(game_id), _Listener(self, game_id))
        self._followers[game_id] += 1
        try:
            yield
        finally:
            self._followers[game_id] -= 1
            if not self._followers[game_id]:
                del self._followers[game_id]
                self._bus.stop_listening(_channel(game_id))

    def receive(self, game_id: str, encoded: bytes) -> None:
        history = self._histories.get(game_id)
        with suppress(DecodeError):
            message = _messages.decode(encoded)
            if history.holds(message.version, message.at):
                return
            follows = (message.previous_version, message.previous_at)
            if follows == (history.version, history.last_at):
                self._histories.add_record(history, message)
                return
        self.suspect(game_id)

    def suspect(self, game_id: str) -> None:
        """Has the game read from the log soon, as a message for it may have been missed."""
        self._suspect.add(game_id)
        self._has_suspects.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        next_poll = loop.time() + POLL_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_poll):
                    await self._has_suspects.wait()
            if loop.time() >= next_poll:
                self._suspect.update(self._followers)
                next_poll = loop.time() + POLL_SECONDS
            await self._read_suspects()

    async def _read_suspects(self) -> None:
        self._has_suspects.clear()
        suspects, self._suspect = self._suspect, set()
        if suspects:
            with suppress(Unavailable):  # the next poll tries again
                await self._histories.read_each(list(suspects))


class _Listener:
    def __init__(self, relay: Relay, game_id: str) -> None:
        self._relay = relay
        self._game_id = game_id

    def on_subscribed(self) -> None:
        self._relay.suspect(self._game_id)

    def on_message(self, message: bytes) -> None:
        self._relay.receive(self._game_id, message)


def _channel(game_id: str) -> str:
    return f"tablee:game:{game_id}"
