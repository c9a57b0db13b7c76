"""Challenges from one player to another, and who takes none."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec import Struct, structs

from infra.postgres.database import Database
from infra.stores.players import lock_player

T = TypeVar("T")


class StoredChallenge(Struct, frozen=True):
    id: str
    challenger: str
    rival: str
    setup: bytes
    game_id: str
    expires_at: datetime
    answer: str | None = None
    has_game: bool = False


_SELECT = """
    SELECT id, challenger_id, rival_id, setup, game_id, expires_at, answer,
        EXISTS (SELECT FROM commands WHERE game_id = challenges.game_id)
    FROM challenges WHERE {} ORDER BY expires_at DESC, id
"""
_ADD = """
    INSERT INTO challenges (id, challenger_id, rival_id, setup, game_id, expires_at)
    SELECT $1, $2, id, $4, $5, $6 FROM players WHERE id = $3 FOR KEY SHARE ON CONFLICT DO NOTHING
"""
_ANSWER = """
    UPDATE challenges SET answer = $2 WHERE id = $1
    AND coalesce(answer, $2) = $2 AND expires_at > $3
    RETURNING true
"""
# These two lock rows in the order of their ids, so that they cannot deadlock.
_ACCEPT = """
    WITH locked AS (
        SELECT id, answer FROM challenges
        WHERE (id = $1 OR challenger_id = ANY($2::uuid[]) AND answer IS NULL) AND expires_at > $3
        ORDER BY id FOR UPDATE
    )
    UPDATE challenges SET answer = CASE WHEN id = $1 THEN 'ACCEPTED' ELSE 'CANCELLED' END
    WHERE id IN (SELECT id FROM locked)
    AND EXISTS (SELECT FROM locked WHERE id = $1 AND coalesce(answer, 'ACCEPTED') = 'ACCEPTED')
    RETURNING id
"""
_CANCEL = """
    UPDATE challenges SET answer = 'CANCELLED' WHERE id IN (
        SELECT id FROM challenges
        WHERE challenger_id = ANY($1::uuid[]) AND answer IS NULL AND expires_at > $2
        ORDER BY id FOR UPDATE
    ) RETURNING id
"""
_TURN_OFF = """
    INSERT INTO unchallengeable SELECT id FROM players WHERE id = $1 FOR KEY SHARE
    ON CONFLICT DO NOTHING
"""


class ChallengeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, new: StoredChallenge, check: Callable[[list[StoredChallenge]], T | None]
    ) -> T | None:
        """`check` is given the challenger's earlier ones. What it returns stops this one."""
        async with self._database.transaction() as transaction:
            await lock_player(transaction, new.challenger)
            rows = await transaction.fetch(_SELECT.format("challenger_id = $1"), new.challenger)
            if objection := check([StoredChallenge(*row) for row in rows]):
                return objection
            await transaction.execute(_ADD, *structs.astuple(new)[:6])
        return None

    async def read(self, challenge_id: str) -> StoredChallenge | None:
        rows = await self._database.fetch(_SELECT.format("id = $1"), challenge_id)
        return StoredChallenge(*rows[0]) if rows else None

    async def concerning(self, players: Sequence[str], since: datetime) -> list[StoredChallenge]:
        """Those that expire after that time, newest first."""
        test = "(challenger_id = ANY($1::uuid[]) OR rival_id = ANY($1)) AND expires_at > $2"
        rows = await self._database.fetch(_SELECT.format(test), players, since)
        return [StoredChallenge(*row) for row in rows]

    async def answer(self, challenge_id: str, answer: str, now: datetime) -> bool:
        """False if it has lapsed, or has had another answer."""
        return bool(await self._database.fetch_value(_ANSWER, challenge_id, answer, now))

    async def accept(self, challenge_id: str, people: Sequence[str], now: datetime) -> list[str]:
        """Also cancels the others that those people have sent, so that only one can be accepted.

        Returns the ids of all these, or none if it has lapsed or has had another answer.
        """
        return [id_ for (id_,) in await self._database.fetch(_ACCEPT, challenge_id, people, now)]

    async def cancel_sent_by(self, players: Sequence[str], now: datetime) -> list[str]:
        """Those that have no answer yet. Returns their ids."""
        return [id_ for (id_,) in await self._database.fetch(_CANCEL, players, now)]

    async def sweep(self, expired_before: datetime) -> None:
        await self._database.fetch("DELETE FROM challenges WHERE expires_at < $1", expired_before)

    async def takes_challenges(self, player: str) -> bool:
        return not await self._database.fetch(
            "SELECT FROM unchallengeable WHERE player_id = $1", player
        )

    async def set_takes_challenges(self, player: str, *, takes: bool) -> None:
        turn_on = "DELETE FROM unchallengeable WHERE player_id = $1"
        await self._database.fetch(turn_on if takes else _TURN_OFF, player)
