"""What a class and a tournament have in common: people, their accounts, and their moves."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random
from typing import TypeAlias
from uuid import uuid4

from faults.clients.client import Client
from faults.clients.conditions import Conditions
from faults.clients.connections import Rejected
from faults.clients.documents import SIGN_IN
from faults.clients.moves import choose_move
from faults.organizers import documents
from faults.record import Json

ORIGIN = "192.0.2.200"
SHORTEST_THINK_SECONDS = 0.2
HASTE = 7  # over the ordinary players, so that a short lesson has many answers
REGISTRATIONS = 3
POLL_SECONDS = 0.25

Work: TypeAlias = Coroutine[None, None, None]


class Gathering(AsyncExitStack):
    """Its people poll, as subscriptions are the ordinary games' to test.

    Leaving its block drops their connections.
    """

    def __init__(self, conditions: Conditions, random: Random, started: asyncio.Event) -> None:
        super().__init__()
        self.began_at = time.monotonic()
        self._conditions = conditions
        self._record = conditions.record.organized
        self._random = random
        self._started = started

    async def run(self) -> None:
        """Raises `Rejected` at a refusal or an error that should not be."""
        raise NotImplementedError

    def _client(self, token: str | None) -> Client:
        client = Client(
            self._conditions, Random(self._random.random()), ORIGIN, avoids_release=True
        )
        client.token = token
        if token:
            self._conditions.record.tokens.add(token)
        self.push_async_callback(client.disconnect)
        return client

    async def _guest(self) -> Client:
        visitor = self._client(None)
        signed_in = await accepted(visitor, SIGN_IN)
        await visitor.disconnect()
        return self._client(signed_in["token"])

    async def _account(self) -> Client:
        """`register` replaces the token, so a guest who loses its answer starts again."""
        for _ in range(REGISTRATIONS - 1):
            with suppress(Rejected):
                return await self._register()
        return await self._register()

    async def _register(self) -> Client:
        login, password = uuid4().hex, uuid4().hex
        guest = await self._guest()
        signed_in = await accepted(guest, documents.REGISTER, login=login, password=password)
        return self._client(signed_in["token"])

    async def _think(self) -> None:
        seconds = max(SHORTEST_THINK_SECONDS, self._conditions.think_seconds / HASTE)
        await asyncio.sleep(seconds * self._random.uniform(0.5, 1.5))

    async def _move(self, client: Client, game: Json, *, resigns: bool = False) -> Json | None:
        """Gives the update, unless it is not that client's turn or another command comes first."""
        colors = [color for color in game["waitingFor"] if color in game["myColors"]]
        if game["paused"] or not colors:
            return None
        name, fields = ("leaveGame", {}) if resigns else choose_move(game["state"], self._random)
        if name == "answerCard":
            fields["color"] = colors[0]
        fields |= {"commandId": uuid4().hex, "gameId": game["id"]}
        fields["expectedVersion"] = game["version"]
        update, *_ = await client.ask(documents.move(name), input=fields)
        return update if update and "events" in update else None

    @asynccontextmanager
    async def _players(self) -> AsyncIterator[Callable[[Callable[[], Work]], None]]:
        """Gives a way to have a turn taken again and again, until the block ends.

        No turn is cut short, so that every accepted move has been counted.
        """
        is_over = False

        async def repeat(take_turn: Callable[[], Work]) -> None:
            while not is_over:
                await take_turn()
                await self._think()

        async with asyncio.TaskGroup() as tasks:

            def add(take_turn: Callable[[], Work]) -> None:
                tasks.create_task(repeat(take_turn))

            yield add
            is_over = True


async def accepted(client: Client, document: str, **variables: object) -> Json:
    result, *_ = await client.ask(document, **variables)
    if result is None or "code" in result:
        field = document.partition("result: ")[2].partition("(")[0].split()[0]
        raise Rejected(f"{field} gave {result}")
    return result
