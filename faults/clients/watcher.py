"""Follows one game from its first event to its last, and writes down what it is shown."""

import time
from contextlib import aclosing
from datetime import UTC, datetime
from random import Random

from faults.clients import documents
from faults.clients.client import Client
from faults.clients.connections import Rejected
from faults.clients.secrets import secrets_in
from faults.cluster.replica import Replica
from faults.record import (
    READ_AGAIN,
    Disclosure,
    GameRecord,
    Json,
    Resumption,
    Until,
    Watch,
    fingerprint,
)

# So that a replica which has just come back gets its share, and streams resume at any version.
WANDERING_CHANCE = 0.01


class Watcher:
    def __init__(
        self, client: Client, game: GameRecord, random: Random, color: str | None = None
    ) -> None:
        self.client = client
        self.color = color
        self._game = game
        self._random = random
        self._name = color or "a spectator"

    async def watch(self, invite_code: str | None = None) -> None:
        while (await self._follow(invite_code)).error == READ_AGAIN:
            pass

    async def _follow(self, invite_code: str | None) -> Watch:
        watch = Watch(self._name)
        self._game.watches.append(watch)
        variables: Json = {"gameId": self._game.id, "afterVersion": 0, "inviteCode": invite_code}
        moves, replica, heard_at = self.client.moves, self.client.replica, time.monotonic()

        def request_for(replica: Replica) -> Json:
            document = documents.RELEASE_1_UPDATES if replica.release else documents.UPDATES
            return {"query": document, "variables": variables}

        try:
            async with aclosing(self.client.follow(request_for)) as updates:
                async for update in updates:
                    self._note(update, watch)
                    variables["afterVersion"] = update["version"]
                    if update["events"]:
                        variables["afterTime"] = update["events"][-1]["at"]
                    now = time.monotonic()
                    if self.client.moves != moves:
                        watch.resumptions.append(Resumption(replica, heard_at, now))
                    moves, replica, heard_at = self.client.moves, self.client.replica, now
                    if update["game"]["status"] == "OPEN":  # its start has been lost
                        break
                    await self._on_update(update)
        except Rejected as error:
            watch.error = str(error)
        return watch

    def _note(self, update: Json, watch: Watch) -> None:
        watch.events.extend(self._take_in(update))
        now = datetime.now(UTC)
        for event in update["events"]:
            watch.versions.append(event["version"])
            watch.most_ahead = max(watch.most_ahead, datetime.fromisoformat(event["at"]) - now)

    async def try_without_invitation(self) -> None:
        try:
            game, *_ = await self.client.ask(documents.PEEK, id=self._game.id)
        except Rejected:
            game = None
        self._note_secret("a private game", game, Until.ALWAYS)

    async def _on_update(self, update: Json) -> None:
        if self._random.random() < WANDERING_CHANCE:
            await self.client.move()

    def _take_in(self, update: Json) -> tuple[int, ...]:
        """Looks for secrets, and gives the events' fingerprints."""
        for secret in secrets_in(update, self.color):
            self._note_secret(*secret)
        return fingerprints_in(update)

    def _note_secret(self, what: str, shown: object, until: Until, draw: int | None = None) -> None:
        if shown is None:
            self._game.secrets_withheld += 1
        else:
            now = datetime.now(UTC)
            self._game.disclosures.append(Disclosure(self._name, what, now, until, draw))


def fingerprints_in(update: Json) -> tuple[int, ...]:
    return tuple(
        fingerprint(event["__typename"], datetime.fromisoformat(event["at"]), event)
        for event in update["events"]
    )
