"""Redis publish and subscribe. It may lose any message, so it only speeds delivery up."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

import structlog
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import AuthenticationError, ResponseError

from infra.errors import StartupError
from infra.redis.commands import CLIENT_OPTIONS, probe, probe_subscribing, run_all
from infra.redis.failures import FAILURES, FailureLog, cause_of

log = structlog.get_logger()

MAX_UNSENT = 10_000
PATIENCE_SECONDS = 3.0
RETRY_SECONDS = 0.5
PROBE_SECONDS = 2.0
RENEWAL_SECONDS = 0.1  # a new timer for every message would cost as much as reading it


class Listener(Protocol):
    def on_subscribed(self) -> None:
        """Messages flow from now on. Earlier ones may have been missed."""

    def on_message(self, message: bytes) -> None: ...


class Bus:
    """No method raises for Redis, and only `flush` waits for it: `run` does the talking."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._listeners: dict[bytes, Listener] = {}
        self._changed_channels: set[bytes] = set()
        self._has_changes = asyncio.Event()
        self._unsent: deque[tuple[str, bytes]] = deque(maxlen=MAX_UNSENT)
        self._has_unsent = asyncio.Event()
        self._failures = FailureLog("Cannot use Redis; games go on")
        self._passes_the_probe = False
        self.is_connected = False

    @property
    def is_up(self) -> bool:
        """A Redis that answers may still refuse our commands: it is full, say, or a replica."""
        return self.is_connected and self._passes_the_probe

    def publish(self, channel: str, message: bytes) -> None:
        self._unsent.append((channel, message))
        self._has_unsent.set()

    def listen(self, channel: str, listener: Listener) -> None:
        self._listeners[channel.encode()] = listener
        self._note_change(channel)

    def stop_listening(self, channel: str) -> None:
        del self._listeners[channel.encode()]
        self._note_change(channel)

    def _note_change(self, channel: str) -> None:
        if self.is_connected:  # a new connection subscribes to everything anyway
            self._changed_channels.add(channel.encode())
            self._has_changes.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_publishing())
            tasks.create_task(self._keep_listening())
            tasks.create_task(self._keep_probing())

    async def _keep_probing(self) -> None:
        while True:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await probe(self._redis)
                self._passes_the_probe = True
            except FAILURES as error:
                self._passes_the_probe = False
                self._failures.note(error)
            if self.is_up:
                self._failures.note_recovery()
            await asyncio.sleep(PROBE_SECONDS if self.is_up else RETRY_SECONDS)

    async def _keep_publishing(self) -> None:
        while True:
            await self._has_unsent.wait()
            if not await self.flush():
                await asyncio.sleep(RETRY_SECONDS)

    async def flush(self) -> bool:
        """Sends what has been published, as a command must before it exits. False if it is lost."""
        self._has_unsent.clear()
        commands = [("PUBLISH", *each) for each in self._unsent]
        self._unsent.clear()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await run_all(self._redis, commands)
        except FAILURES as error:
            self._failures.note(error)
            return False
        return True

    async def _keep_listening(self) -> None:
        while True:
            pubsub = self._redis.pubsub()
            try:
                await self._listen_on(pubsub)
            except* FAILURES as failures:
                self._failures.note(failures.exceptions[0])
            finally:
                self.is_connected = False
                with suppress(*FAILURES):
                    await pubsub.aclose()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen_on(self, pubsub: PubSub) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await probe_subscribing(pubsub)
        log.debug("Redis is connected")
        self.is_connected = True
        self._changed_channels = set(self._listeners)
        self._has_changes.set()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._send_changes(pubsub))
            tasks.create_task(self._receive(pubsub))

    async def _send_changes(self, pubsub: PubSub) -> None:
        """The only writer on the connection, so a subscribe cannot cross an unsubscribe."""
        while True:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS / 3):
                    await self._has_changes.wait()
            except TimeoutError:
                await pubsub.ping()
                continue
            self._has_changes.clear()
            changed, self._changed_channels = self._changed_channels, set()
            wanted = {channel for channel in changed if channel in self._listeners}
            if unwanted := changed - wanted:
                await pubsub.unsubscribe(*unwanted)
            if wanted:
                await pubsub.subscribe(*wanted)

    async def _receive(self, pubsub: PubSub) -> None:
        # Pings keep a live connection talking, so silence means that it has been cut.
        clock = asyncio.get_running_loop().time
        async with asyncio.timeout(PATIENCE_SECONDS) as silence:
            while True:
                message = await pubsub.get_message(timeout=None)
                if (silence.when() or 0) < clock() + PATIENCE_SECONDS - RENEWAL_SECONDS:
                    silence.reschedule(clock() + PATIENCE_SECONDS)
                if message and (listener := self._listeners.get(message["channel"])):
                    if message["type"] == "message":
                        listener.on_message(message["data"])
                    elif message["type"] == "subscribe":
                        listener.on_subscribed()


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Bus]:
    """A wrong URL or password stops the start. A Redis that is down does not."""
    try:
        redis = Redis.from_url(url, **CLIENT_OPTIONS)
        async with asyncio.timeout(PATIENCE_SECONDS):
            await redis.ping()
    except (AuthenticationError, ResponseError, ValueError, TypeError) as error:
        raise StartupError(f"Cannot use Redis at REDIS_URL: {cause_of(error)}") from error
    except FAILURES:
        pass  # `run` logs it, and keeps trying
    try:
        yield Bus(redis)
    finally:
        with suppress(*FAILURES):
            await redis.aclose()
