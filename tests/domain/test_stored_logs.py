"""Every version must read these logs. When a test here fails, mend the code, never the log."""

import hashlib
import json
from datetime import datetime

import asyncpg
import msgspec
import pytest

from domain.actors import decode_actor
from domain.encoding import EVENT_TYPES
from domain.table.events import SeatTaken
from domain.table.evolve import fold
from services.runtime.codes import ALPHABET
from tests.domain.sitting import of_type
from tests.domain.stored_logs import FOLDER, NAMES, events_in, events_of, rows_of

STORED_PACK = (FOLDER / "mayage-pack.json").read_bytes()


def test_every_type_of_event_is_in_some_log():
    assert {type(event) for name in NAMES for event in events_of(name)} == set(EVENT_TYPES)


@pytest.mark.parametrize("name", NAMES)
def test_a_log_is_written_back_as_it_was_read(name):
    for row in rows_of(name):
        actor = decode_actor(json.dumps(row["actor"]).encode())

        assert json.loads(msgspec.json.encode(actor)) == row["actor"]
        assert json.loads(msgspec.json.encode(events_in(row))) == row["events"]


def invite_code_of(name):
    digest = hashlib.sha256(name.encode()).digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:8])


async def restore(name, database_url):
    """Without the product's own writer, which may have changed since the log was written."""
    game_id = rows_of(name)[0]["game_id"]
    players = {seat.player for seat in of_type(SeatTaken, events_of(name))}
    connection = await asyncpg.connect(database_url)
    try:
        await connection.execute(
            "INSERT INTO materials (hash, content) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            hashlib.sha256(STORED_PACK).hexdigest(),
            STORED_PACK.decode(),
        )
        await connection.executemany(
            "INSERT INTO players (id, name) VALUES ($1, 'Guest') ON CONFLICT DO NOTHING",
            [(player,) for player in players],
        )
        await connection.execute(
            "INSERT INTO invites (game_id, code) VALUES ($1, $2)", game_id, invite_code_of(name)
        )
        await connection.executemany(
            """
            INSERT INTO commands
                (game_id, previous_version, version, at, actor, events, command_key, request_hash)
            SELECT
                game_id, previous_version, version, at, actor, events,
                decode(command_key, 'hex'), decode(request_hash, 'hex')
            FROM jsonb_to_record($1) AS line (
                game_id uuid, previous_version integer, version integer, at timestamptz,
                actor jsonb, events jsonb, command_key text, request_hash text
            )
            """,
            [(json.dumps(row),) for row in rows_of(name)],
        )
    finally:
        await connection.close()


@pytest.mark.parametrize("name", NAMES)
async def test_the_server_serves_a_log_with_all_its_events(name, shared_urls, anybody):
    rows, table = rows_of(name), fold(None, events_of(name))
    await restore(name, shared_urls["DATABASE_URL"])

    async with anybody.watch(
        rows[0]["game_id"], afterVersion=0, inviteCode=invite_code_of(name)
    ) as watch:
        updates = await watch.until(rows[-1]["version"])

    assert [
        (event["version"], event["__typename"], datetime.fromisoformat(event["at"]))
        for update in updates
        for event in update["events"]
    ] == [
        (version, event["type"], datetime.fromisoformat(row["at"]))
        for row in rows
        for version, event in enumerate(row["events"], start=row["previous_version"] + 1)
    ]
    game = updates[-1]["game"]
    assert game["status"] == table.status
    assert {seat["color"]: seat["rank"] for seat in game["seats"] if seat["rank"]} == table.ranks
