"""One game, from signing its players in to the end of its last stream."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from random import Random

from faults.clients.client import Client
from faults.clients.conditions import Conditions
from faults.clients.connections import Rejected
from faults.clients.player import Player, Seen
from faults.clients.setups import Setup
from faults.clients.watcher import Watcher
from faults.record import GameRecord, Json, Outcome, Sent

COLORS = ("RED", "YELLOW", "GREEN")
BOT_LEVELS = ("EASY", "MEDIUM")


class Game(AsyncExitStack):
    """Leaving its block drops its clients' connections."""

    def __init__(self, setup: Setup, conditions: Conditions, random: Random, origin: str) -> None:
        super().__init__()
        self._origin = origin
        self._setup = setup
        self._conditions = conditions
        self._random = random
        self._invite_code: str | None = None
        self._record = GameRecord(setup.name)
        conditions.record.games.append(self._record)
        self._players = [
            Player(self._client(), self._record, self._fork(), color, conditions)
            for color in COLORS[: setup.people]
        ]
        self._spectators = [
            Watcher(self._client(), self._record, self._fork()) for _ in range(random.randint(1, 2))
        ]

    async def start(self) -> bool:
        """If it cannot, the record says why."""
        began = time.monotonic()
        try:
            for player in self._players:
                await player.sign_in()
        except Rejected as error:
            failure = Sent("signInAsGuest", "", "", 0, began, 0, sent_at=began)
            failure.outcome, failure.cause = Outcome.ERROR, str(error)
            failure.settled_at = time.monotonic()
            self._record.commands.append(failure)
            return False
        host, *guests = self._players
        terms = self._setup.terms(self._conditions.turn_seconds)
        update = await host.send("createGame", Seen(), color=host.color, **terms)
        if update is None:
            return False
        self._record.id, self._invite_code = update["game"]["id"], update["game"]["inviteCode"]
        for player, name, fields in self._steps_to_start(host, guests):
            seen = Seen().after(update)
            update = await player.send(name, seen, expectedVersion=seen.version, **fields)
            if update is None:
                return False
        return True

    async def play(self) -> None:
        """Returns once every stream has ended."""
        if self._setup.is_private:
            await self._spectators[0].try_without_invitation()
        async with asyncio.TaskGroup() as tasks:
            for player in self._players:
                tasks.create_task(player.play(dawdles=self._setup.has_short_clock))
            for spectator in self._spectators:
                tasks.create_task(spectator.watch(self._invite_code))

    def _steps_to_start(
        self, host: Player, guests: Sequence[Player]
    ) -> list[tuple[Player, str, Json]]:
        code = self._invite_code
        joins = [(each, "joinGame", {"color": each.color, "inviteCode": code}) for each in guests]
        bot = (host, "addBot", {"level": self._random.choice(BOT_LEVELS)})
        return [*joins, *([bot] if self._setup.has_bot else []), (host, "startGame", {})]

    def _client(self) -> Client:
        client = Client(self._conditions, self._fork(), self._origin)
        self.push_async_callback(client.disconnect)
        return client

    def _fork(self) -> Random:
        """Each has its own, so that its choices do not depend on when the others make theirs."""
        return Random(self._random.random())
