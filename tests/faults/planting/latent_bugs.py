"""Bugs that show only under one fault. Each function is named for it, and plants them."""

import hashlib
from datetime import UTC, datetime

from msgspec.structs import replace
from replacing import replaces

from infra.eventlog.event_store import EventStore
from infra.postgres import clock
from infra.postgres.clock import DatabaseClock
from services.accounts import sessions
from services.runtime.errors import Refused
from services.runtime.rate_limits import RateLimiter
from services.streams.histories import Histories


def postgres_failed_over():
    @replaces(Histories, "read_each")
    async def read_only_newer_rows(_read_each, histories, stream_ids):
        held = {stream_id: histories.get(stream_id) for stream_id in stream_ids}
        for record in await histories._store.read(
            {id_: each.version for id_, each in held.items()}
        ):
            histories.add_record(held[record.stream_id], record)
        return list(held.values())

    @replaces(EventStore, "append")
    def go_by_the_version_alone(append, store, batch):
        return append(store, [replace(item, previous_at=None) for item in batch])


def replica_clock_wrong():
    @replaces(DatabaseClock, "now")
    def go_by_the_machine(_now, _clock):
        return datetime.now(UTC)


def postgres_clock_wrong():
    clock.JUMP_PATIENCE_SECONDS = 0


def rolling_upgrade():
    sessions.hash_of = lambda token: hashlib.sha3_256(token.encode()).digest()


def client_flood():
    refusals = []

    @replaces(RateLimiter, "spend")
    async def refuse_the_wrong_player(spend, limiter, limit, caller):
        """What a flood has earned is given to whoever comes next with another request."""
        if refusals and refusals[0][0] != caller:
            raise refusals.pop()[1]
        try:
            await spend(limiter, limit, caller)
        except Refused as refused:
            refusals[:] = [(caller, refused)]
