"""One device. It talks to one replica at a time, and moves to another at the first trouble."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from itertools import count
from random import Random
from typing import NamedTuple

from faults.clients.conditions import Conditions
from faults.clients.connections import Connection, Http, Lost, Rejected, WebSocket
from faults.cluster.replica import Replica
from faults.record import Json

# Shorter than a freeze, so that a retry overtakes the command that a frozen replica still holds.
ANSWER_SECONDS = 3.0
LONGEST_ANSWER_SECONDS = 12.0
GIVE_UP_SECONDS = 90.0
FIRST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 1.0
HTTP_SHARE = 0.15

RETRIED_CODES = ("UNAVAILABLE", "RATE_LIMITED")


class Answer(NamedTuple):
    result: Json | None
    tries: int
    last_tried_at: datetime


class Client:
    def __init__(
        self, conditions: Conditions, random: Random, origin: str, *, avoids_release: bool = False
    ) -> None:
        self._avoids_release = avoids_release  # which lacks what this client is for
        self._origin = origin
        self._replicas = conditions.replicas
        self._retries = conditions.record.retries
        self._random = random
        self._transport = Http if random.random() < HTTP_SHARE else WebSocket
        self._connection: Connection | None = None
        self._connecting = asyncio.Lock()
        self._moved = asyncio.Event()
        self.replica = random.randrange(len(self._replicas))
        self.token: str | None = None
        self.moves = 0

    async def ask(self, document: str, **variables: object) -> Answer:
        """Sends the same request until it is answered."""
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + GIVE_UP_SECONDS
        for failures in count():
            moves, tried_at = self.moves, datetime.now(UTC)
            try:
                async with asyncio.timeout(_patience(failures)):
                    connection = await self._connected()
                    answer = await connection.ask({"query": document, "variables": variables})
                return Answer(_result_in(answer), failures + 1, tried_at)
            except (Lost, TimeoutError) as error:
                lost = error if isinstance(error, Lost) else Lost("no_answer")
                self._retries[str(lost)] += 1
                if lost.retry_after:  # a busy server may rightly put a new game off for long
                    give_up_at = loop.time() + GIVE_UP_SECONDS
                if loop.time() > give_up_at:
                    raise Rejected(f"still {lost} after {failures + 1} tries") from None
                await self._recover(moves, failures)
                await asyncio.sleep(lost.retry_after or 0)
        raise AssertionError

    async def ask_once(self, document: str) -> Json:
        """The whole answer, whatever it is."""
        async with asyncio.timeout(LONGEST_ANSWER_SECONDS):
            return await (await self._connected()).ask({"query": document})

    async def follow(self, request_for: Callable[[Replica], Json]) -> AsyncGenerator[Json, None]:
        """Subscribes again whenever it must, with the request as it then is.

        Silence is never a reason: that would hide a replica that has missed an event.
        """
        failures = 0
        while True:
            moves = self.moves
            try:
                async with asyncio.timeout(_patience(failures)):
                    connection = await self._connected()
                request = request_for(self._replicas[self.replica])
                async with aclosing(connection.subscribe(request)) as answers:
                    async for answer in answers:
                        yield _result_in(answer) or {}
                        failures = 0
                return
            except (Lost, TimeoutError):
                await self._recover(moves, failures)
                failures += 1

    async def pause(self, seconds: float) -> None:
        """Ends early if the connection does, so that no pause counts as time to recover."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._moved.wait()

    async def move(self) -> None:
        """Drops the connection. The next one goes to another replica."""
        others = [number for number in range(len(self._replicas)) if number != self.replica]
        self.replica = self._random.choice(others or [self.replica])
        self.moves += 1
        self._moved.set()
        self._moved.clear()
        await self.disconnect()

    async def disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.drop()

    async def _connected(self) -> Connection:
        async with self._connecting:
            if self._connection is None:
                moves, replica = self.moves, self._replicas[self.replica]
                address = replica.address
                if address is None or (self._avoids_release and replica.release):
                    raise Lost
                self._connection = await self._transport.open(address, self.token, self._origin)
                if self.moves != moves:
                    await self.disconnect()
                    raise Lost
            return self._connection

    async def _recover(self, moves: int, failures: int) -> None:
        if self.moves == moves:  # a command and a subscription often fail together
            await self.move()
        longest = min(FIRST_PAUSE_SECONDS * 2 ** min(failures, 10), LONGEST_PAUSE_SECONDS)
        await asyncio.sleep(self._random.uniform(longest / 2, longest))


def _patience(failures: int) -> float:
    """It grows, so that retries do not bury a machine that is merely slow."""
    return min(ANSWER_SECONDS * (failures + 1), LONGEST_ANSWER_SECONDS)


def _result_in(answer: Json) -> Json | None:
    if errors := answer.get("errors"):
        _raise_if_passing(errors[0]["extensions"])
        raise Rejected(errors[0]["extensions"]["code"])
    result: Json | None = answer["data"]["result"]
    _raise_if_passing(result or {})
    return result


def _raise_if_passing(refusal: Json) -> None:
    if refusal.get("code") in RETRIED_CODES:
        retry_after = refusal.get("retryAfterSeconds")
        is_busy = retry_after and refusal["code"] == "UNAVAILABLE"
        raise Lost("told_to_wait" if is_busy else refusal["code"].lower(), retry_after)
