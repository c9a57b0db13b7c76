"""A game's rows of the log. They are read with none of the server's code, which is on trial."""

import hashlib
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import asyncpg
from msgspec import json

from faults.record import Json, Sent, fingerprint

if TYPE_CHECKING:
    Postgres: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:  # only the type stubs are generic
    Postgres = asyncpg.Connection

ENDINGS = ("GameFinished", "GameAborted")

_STREAM = """
    SELECT previous_version, version, at, actor ->> 'type' AS actor, command_key, events
    FROM commands WHERE game_id = $1 ORDER BY previous_version
"""


class Row(NamedTuple):
    previous_version: int
    version: int
    at: datetime
    actor: str
    key: bytes | None
    events: list[Json]

    def fingerprints(self) -> tuple[int, ...]:
        return tuple(fingerprint(event["type"], self.at, event) for event in self.events)

    @property
    def starts_game(self) -> bool:
        return any(event["type"] == "GameStarted" for event in self.events)

    @property
    def ends_game(self) -> bool:
        return any(event["type"] in ENDINGS for event in self.events)


async def read_stream(postgres: Postgres, game_id: str | None) -> list[Row]:
    rows = await postgres.fetch(_STREAM, game_id)
    return [Row._make([*columns, json.decode(events)]) for *columns, events in rows]


def key_of(sent: Sent) -> bytes:
    """The `command_key` under which the log keeps a command."""
    return hashlib.sha256(f"{sent.player}:{sent.command_id}".encode()).digest()[:16]
