"""Keeps watched streams up to date with what other replicas append."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from msgspec import DecodeError, msgpack
from msgspec.structs import astuple

from infra.errors import Unavailable
from infra.eventlog.event_store import Record
from infra.redis.bus import Bus
from services.streams.histories import Histories

# A lost last message leaves no gap to notice, so every watched stream is also read this often.
POLL_SECONDS = 1.0


class _Message(Record, frozen=True):
    """Release 1 sends a bare record, and reads this as one."""

    previous_at: datetime | None = None


_messages = msgpack.Decoder(_Message)


class Relay:
    def __init__(self, bus: Bus, histories: Histories[Any]) -> None:
        self._bus = bus
        self._histories = histories
        self._followers: Counter[str] = Counter()  # by stream
        self._stale: set[str] = set()
        self._has_stale = asyncio.Event()

    def publish(self, record: Record, previous_at: datetime | None) -> None:
        message = _Message(*astuple(record), previous_at)  # type: ignore[call-arg]
        self._bus.publish(self._channel(record.stream_id), msgpack.encode(message))

    @contextmanager
    def following(self, stream_id: str) -> Iterator[None]:
        if stream_id not in self._followers:
            self._bus.listen(self._channel(stream_id), _Listener(self, stream_id))
        self._followers[stream_id] += 1
        try:
            yield
        finally:
            self._followers[stream_id] -= 1
            if not self._followers[stream_id]:
                del self._followers[stream_id]
                self._bus.stop_listening(self._channel(stream_id))

    def receive(self, stream_id: str, encoded: bytes) -> None:
        history = self._histories.get(stream_id)
        with suppress(DecodeError):
            message = _messages.decode(encoded)
            if history.holds(message.version, message.at):
                return
            follows = (message.previous_version, message.previous_at)
            if follows == (history.version, history.last_at):
                self._histories.add_record(history, message)
                return
        self.mark_stale(stream_id)

    def mark_stale(self, stream_id: str) -> None:
        """Has the stream read from the log soon, as a message for it may have been missed."""
        self._stale.add(stream_id)
        self._has_stale.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        next_poll = loop.time() + POLL_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_poll):
                    await self._has_stale.wait()
            if loop.time() >= next_poll:
                self._stale.update(self._followers)
                next_poll = loop.time() + POLL_SECONDS
            await self._read_stale()

    async def _read_stale(self) -> None:
        self._has_stale.clear()
        stale, self._stale = self._stale, set()
        if stale:
            with suppress(Unavailable):  # the next poll tries again
                await self._histories.read_each(list(stale))

    def _channel(self, stream_id: str) -> str:
        return f"tablee:{self._histories.stream_type}:{stream_id}"


class _Listener:
    def __init__(self, relay: Relay, stream_id: str) -> None:
        self._relay = relay
        self._stream_id = stream_id

    def on_subscribed(self) -> None:
        self._relay.mark_stale(self._stream_id)

    def on_message(self, message: bytes) -> None:
        self._relay.receive(self._stream_id, message)
