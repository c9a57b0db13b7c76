"""A stored command, decoded."""

from datetime import datetime
from typing import Self

from msgspec import Struct

from domain.actors import Actor
from domain.encoding import decode_actor, decode_events, encode_actor, encode_events
from domain.game import Event
from infra.eventlog.event_store import Record


class Receipt(Struct, frozen=True, gc=False):
    """Tells a command that is sent again from another command with the same id."""

    key: bytes
    request_hash: bytes


class Commit(Struct, frozen=True, gc=False):
    game_id: str
    previous_version: int
    at: datetime
    actor: Actor
    events: tuple[Event, ...]
    receipt: Receipt | None = None

    @property
    def version(self) -> int:
        return self.previous_version + len(self.events)

    @classmethod
    def from_record(cls, record: Record) -> Self:
        key, request_hash = record.command_key, record.request_hash
        return cls(
            record.game_id,
            record.previous_version,
            record.at,
            decode_actor(record.actor),
            decode_events(record.events),
            Receipt(key, request_hash) if key and request_hash else None,
        )

    def to_record(self) -> Record:
        return Record(
            self.game_id,
            self.previous_version,
            self.version,
            self.at,
            encode_actor(self.actor),
            encode_events(self.events),
            self.receipt.key if self.receipt else None,
            self.receipt.request_hash if self.receipt else None,
        )
