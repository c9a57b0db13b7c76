"""A stored command, decoded."""

from datetime import datetime
from typing import Any, Self

from msgspec import Struct, json

from domain.actors import Actor, decode_actor
from domain.aggregate import Aggregate
from domain.game import Event
from infra.eventlog.event_store import Record


class Receipt(Struct, frozen=True, gc=False):
    """Hashes of a command's id and of its request, to tell a retry from a reused id."""

    key: bytes
    request_hash: bytes


class Commit(Struct, frozen=True, gc=False):
    stream_id: str
    previous_version: int
    at: datetime
    actor: Actor
    events: tuple[Event, ...]
    receipt: Receipt | None = None

    @property
    def version(self) -> int:
        return self.previous_version + len(self.events)

    @classmethod
    def from_record(cls, record: Record, aggregate: Aggregate[Any]) -> Self:
        key, request_hash = record.command_key, record.request_hash
        return cls(
            record.stream_id,
            record.previous_version,
            record.at,
            decode_actor(record.actor),
            aggregate.decode(record.events),
            Receipt(key, request_hash) if key and request_hash else None,
        )

    def to_record(self) -> Record:
        return Record(
            self.stream_id,
            self.previous_version,
            self.version,
            self.at,
            json.encode(self.actor),
            json.encode(self.events),
            self.receipt.key if self.receipt else None,
            self.receipt.request_hash if self.receipt else None,
        )
