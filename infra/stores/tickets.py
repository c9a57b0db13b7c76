"""The queue for quick matches."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Database


class Ticket(Struct, frozen=True):
    player_id: str
    queue: bytes
    rating: int
    created_at: datetime
    game_id: str | None
    is_seated: bool  # its game is in the log


_TICKET = """
    player_id, queue, rating, created_at, game_id,
    game_id IS NOT NULL AND NOT EXISTS (SELECT FROM matches WHERE game_id = tickets.game_id)
"""
# Asking again for the same keeps the place in the queue. A matched ticket is never replaced.
_ENQUEUE = """
    INSERT INTO tickets (player_id, queue, rating, created_at, present_until)
    SELECT id, $2, $3, $4, $5 FROM players WHERE id = $1
    ON CONFLICT (player_id) DO UPDATE SET
        queue = $2, rating = $3, present_until = $5,
        created_at = CASE WHEN tickets.queue = $2 THEN tickets.created_at ELSE $4 END
    WHERE tickets.game_id IS NULL
"""
_WAITING = f"""
    SELECT {_TICKET}
    FROM tickets WHERE game_id IS NULL AND present_until > $1 ORDER BY created_at LIMIT $2
"""
# The rows are locked in one order, and checked again: another replica may have matched one of
# them, or its player may have cancelled, changed queue or gone.
_MATCH = """
    WITH free AS (
        SELECT player_id FROM tickets
        WHERE player_id = ANY($2::uuid[]) AND queue = $3 AND game_id IS NULL AND present_until > $4
        ORDER BY player_id FOR UPDATE
    ), matched AS (
        UPDATE tickets SET game_id = $1
        WHERE player_id = ANY($2) AND (SELECT count(*) FROM free) = cardinality($2)
        RETURNING player_id
    )
    INSERT INTO matches (game_id, lineup) SELECT $1, $5 WHERE EXISTS (SELECT FROM matched)
"""
# These lock their rows in the same order as a match does, which prevents deadlocks.
_WAITING_AMONG = """
    SELECT player_id FROM tickets WHERE player_id = ANY($1::uuid[]) AND game_id IS NULL
    ORDER BY player_id FOR UPDATE
"""
_SET_PRESENCE = f"UPDATE tickets SET present_until = $2 WHERE player_id IN ({_WAITING_AMONG})"
_REMOVE_WAITING = f"DELETE FROM tickets WHERE player_id IN ({_WAITING_AMONG})"
_SWEEP = """
    DELETE FROM tickets
    WHERE present_until < $1 AND (game_id IS NULL OR NOT EXISTS (
        SELECT FROM timers WHERE game_id = tickets.game_id
        UNION ALL SELECT FROM matches WHERE game_id = tickets.game_id
    ))
"""


class TicketStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def enqueue(
        self, player: str, queue: bytes, rating: int, now: datetime, present_until: datetime
    ) -> None:
        await self._database.fetch(_ENQUEUE, player, queue, rating, now, present_until)

    async def read(self, player: str) -> Ticket | None:
        return next(iter(await self.read_each([player])), None)

    async def read_each(self, players: Sequence[str]) -> list[Ticket]:
        """Of those who have one."""
        rows = await self._database.fetch(
            f"SELECT {_TICKET} FROM tickets WHERE player_id = ANY($1::uuid[])", players
        )
        return [Ticket(*row) for row in rows]

    async def set_presence(self, players: Sequence[str], present_until: datetime) -> None:
        await self._database.fetch(_SET_PRESENCE, players, present_until)

    async def remove(self, player: str, game_id: str | None) -> None:
        """Only if it is matched with that game, or for None, still waiting."""
        await self._database.fetch(
            "DELETE FROM tickets WHERE player_id = $1 AND game_id IS NOT DISTINCT FROM $2",
            player,
            game_id,
        )

    async def remove_waiting(self, players: Sequence[str]) -> None:
        await self._database.fetch(_REMOVE_WAITING, players)

    async def waiting(self, now: datetime, most: int) -> list[Ticket]:
        """Of players who are present, oldest first."""
        return [Ticket(*row) for row in await self._database.fetch(_WAITING, now, most)]

    async def match(
        self, game_id: str, tickets: Sequence[Ticket], lineup: bytes, now: datetime
    ) -> None:
        """Matches all of them, or none."""
        players = [ticket.player_id for ticket in tickets]
        await self._database.fetch(_MATCH, game_id, players, tickets[0].queue, now, lineup)

    async def unseated(self) -> dict[str, bytes]:
        rows = await self._database.fetch("SELECT game_id, lineup FROM matches LIMIT 200")
        return {row["game_id"]: row["lineup"] for row in rows}

    async def mark_seated(self, game_id: str) -> None:
        await self._database.fetch("DELETE FROM matches WHERE game_id = $1", game_id)

    async def sweep(self, absent_since: datetime) -> None:
        await self._database.fetch(_SWEEP, absent_since)
