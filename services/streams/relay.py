"""Keeps watched streams up to date with what other replicas append."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from msgspec import DecodeError, msgpack
from msgspec.structs import astuple

from infra.errors import Unavailable
from infra.eventlog.event_store import Record
from infra.redis.bus import Bus
from services.runtime.on_exit import OnExit
from services.streams.histories import Histories

# A lost last message leaves no gap to notice, so every watched stream is checked this often.
POLL_SECONDS = 1.0
STREAMS_AT_ONCE = 1_000  # a larger statement would hold up the loop


class _Message(Record, frozen=True):
    """Release 1 sends a bare record, and reads this as one."""

    previous_at: datetime | None = None


_messages = msgpack.Decoder(_Message)


class Relay:
    def __init__(self, bus: Bus, histories: Histories[Any], is_alone: Callable[[], bool]) -> None:
        self._bus = bus
        self._is_alone = is_alone
        self._histories = histories
        self._followers: Counter[str] = Counter()  # by stream
        self._stale: set[str] = set()
        self._has_stale = asyncio.Event()

    def publish(self, record: Record, previous_at: datetime | None) -> None:
        if self._is_alone():
            return
        message = _Message(*astuple(record), previous_at)  # type: ignore[call-arg]
        self._bus.publish(self._channel(record.stream_id), msgpack.encode(message))

    def following(self, stream_id: str) -> OnExit:
        if stream_id not in self._followers:
            self._bus.listen(self._channel(stream_id), _Listener(self, stream_id))
        self._followers[stream_id] += 1
        return OnExit(self._stop_following, stream_id)

    def _stop_following(self, stream_id: str) -> None:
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
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_reading())
            tasks.create_task(self._keep_checking())

    async def _keep_reading(self) -> None:
        while True:
            await self._has_stale.wait()
            self._has_stale.clear()
            stale, self._stale = self._stale, set()
            with suppress(Unavailable):  # the next check finds them again
                await self._histories.read_each(list(stale))

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            followed = list(self._followers)
            with suppress(Unavailable):
                for start in range(0, len(followed), STREAMS_AT_ONCE):
                    batch = followed[start : start + STREAMS_AT_ONCE]
                    for stream_id in await self._histories.out_of_date(batch):
                        self.mark_stale(stream_id)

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
