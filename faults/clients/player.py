"""A watcher with a seat. It learns of its turn from its subscription alone."""

import asyncio
import math
import time
from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple
from uuid import uuid4

from faults.clients import documents
from faults.clients.client import Client
from faults.clients.conditions import Conditions
from faults.clients.connections import Rejected
from faults.clients.moves import choose_move
from faults.clients.watcher import WANDERING_CHANCE, Watcher, fingerprints_in
from faults.record import GameRecord, Json, Outcome, Sent

DAWDLING_CHANCE = 0.15
REPEATING_CHANCE = 0.05
FEWEST_MOVES = 3
CLOSING_THINK_SECONDS = 1.0
UPDATE_SECONDS = 5.0  # after a move's answer, as the web client waits


class Seen(NamedTuple):
    """The last event that a player knows of."""

    version: int = 0
    event: int = 0

    def after(self, update: Json) -> "Seen":
        events = fingerprints_in(update)
        return Seen(update["version"], events[-1]) if events else self


class _Command(NamedTuple):
    name: str
    input: Json
    seen: Seen


class _Due(NamedTuple):
    at: float
    replica: int


class Player(Watcher):
    def __init__(
        self, client: Client, game: GameRecord, random: Random, color: str, conditions: Conditions
    ) -> None:
        super().__init__(client, game, random, color)
        self._conditions = conditions
        self._id = ""
        self._latest: Json = {}
        self._seen = Seen()
        self._has_news = asyncio.Event()
        self._is_watching = True
        self._last_accepted: dict[str, _Command] = {}
        # Most games are short, so that many end and begin; a few are played out.
        fewest, most = math.log(FEWEST_MOVES), math.log(conditions.most_moves)
        self._moves_left = round(math.exp(random.uniform(fewest, most)))

    async def sign_in(self) -> None:
        signed_in, *_ = await self.client.ask(documents.SIGN_IN)
        if not (signed_in and "token" in signed_in):
            raise Rejected(f"signInAsGuest gave {signed_in}")
        self._id, self.client.token = signed_in["player"]["id"], signed_in["token"]
        self._game.players.append(self._id)
        self._conditions.record.tokens.add(signed_in["token"])
        await self.client.disconnect()  # a connection has its token from the start

    async def send(self, name: str, seen: Seen, **fields: object) -> Json | None:
        """Gives the update if the command was accepted."""
        return await self._deliver(self._command(name, seen, fields), self._due_now())

    async def play(self, *, dawdles: bool) -> None:
        """Returns once its stream has ended and its last command has been answered."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._take_turns(dawdles))
            await self.watch()
            self._is_watching = False
            self._has_news.set()

    async def _take_turns(self, dawdles: bool) -> None:
        awaited_version = 1
        while await self._turn_comes(awaited_version):
            seconds = self._conditions.think_seconds
            if self._conditions.is_closing:
                seconds = min(seconds, CLOSING_THINK_SECONDS)
            elif dawdles and self._random.random() < DAWDLING_CHANCE:
                awaited_version = self._seen.version + 1  # which is left to the clock
                continue
            due = self._due_now()
            await self.client.pause(seconds * self._random.uniform(0.5, 1.5))
            if self._has_turn():
                await self._move(due)
            awaited_version = 1

    async def _turn_comes(self, version: int) -> bool:
        while self._is_watching and not (self._seen.version >= version and self._has_turn()):
            self._has_news.clear()
            await self._has_news.wait()
        return self._is_watching

    def _has_turn(self) -> bool:
        return self.color in self._latest["game"]["waitingFor"]

    async def _on_update(self, update: Json) -> None:
        self._latest, self._seen = update, self._seen.after(update)
        self._has_news.set()

    async def _move(self, due: _Due) -> None:
        command = self._choose()
        earlier = self._last_accepted.get(command.name)
        if earlier and self._random.random() < REPEATING_CHANCE:
            # An old command, arriving late at a moment when it would be legal again.
            await self._deliver(earlier, self._due_now())
        update = await self._deliver(command, due)
        self._moves_left -= 1
        if self._random.random() < WANDERING_CHANCE:
            await self.client.move()
        if update:
            await self._update_comes(update["version"])

    async def _update_comes(self, version: int) -> None:
        """Unless a failover has taken the move before its update was sent."""
        while self._is_watching and self._seen.version < version:
            self._has_news.clear()
            try:
                async with asyncio.timeout(UPDATE_SECONDS):
                    await self._has_news.wait()
            except TimeoutError:
                with suppress(Rejected):
                    game, *_ = await self.client.ask(documents.PEEK, id=self._game.id)
                    version = min(version, game["version"] if game else 0)

    def _choose(self) -> _Command:
        """It resigns only in its own turn, so that resigning never ends a game that is stuck."""
        if self._moves_left <= 0 or self._conditions.is_closing:
            return self._command("leaveGame", self._seen, {})
        name, fields = choose_move(self._latest["game"]["state"], self._random)
        expected = self._random.choice([self._seen.version, None])
        return self._command(name, self._seen, fields | {"expectedVersion": expected})

    def _command(self, name: str, seen: Seen, fields: Json) -> _Command:
        game = {"gameId": self._game.id} if self._game.id else {}
        return _Command(name, {"commandId": uuid4().hex} | game | fields, seen)

    def _due_now(self) -> _Due:
        return _Due(time.monotonic(), self.client.replica)

    async def _deliver(self, command: _Command, due: _Due) -> Json | None:
        update = await self._exchange(command, due)
        if update and self._conditions.answers_to_drop > 0:
            self._conditions.answers_to_drop -= 1
            await self.client.move()
            update = await self._exchange(command, self._due_now())
        if update:
            self._last_accepted[command.name] = command
        return update

    async def _exchange(self, command: _Command, due: _Due) -> Json | None:
        command_id = command.input["commandId"]
        sent = Sent(
            command.name, self._id, command_id, command.seen.version, *due, command.seen.event
        )
        sent.expects_version = command.input.get("expectedVersion") is not None
        self._game.commands.append(sent)
        sent.sent_at, sent.first_tried_at = time.monotonic(), datetime.now(UTC)
        try:
            document = documents.command(command.name)
            answer = await self.client.ask(document, input=command.input)
        except Rejected as error:
            sent.outcome, sent.cause = Outcome.ERROR, str(error)
            return None
        finally:
            sent.settled_at, sent.last_replica = time.monotonic(), self.client.replica
        result, sent.tries, sent.last_tried_at = answer
        assert result is not None
        if "code" in result:
            sent.outcome, sent.cause = Outcome.REFUSED, result["code"]
            return None
        sent.outcome, sent.version = Outcome.ACCEPTED, result["version"]
        sent.events = self._take_in(result)
        return result
