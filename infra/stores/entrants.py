"""What a tournament's stream does not hold about its entrants: nicknames, presence and bans."""

from collections.abc import Sequence
from datetime import datetime

from infra.postgres.database import Database
from infra.stores.players import PlayerIsGone

_ADD = """
    INSERT INTO tournament_entrants AS entrant (tournament_id, player_id, nickname, present_until)
    SELECT $1, id, $3, $4 FROM players WHERE id = $2 FOR KEY SHARE
    ON CONFLICT (tournament_id, player_id)
    DO UPDATE SET nickname = coalesce($3, entrant.nickname), present_until = $4
    RETURNING player_id
"""
_NICKNAMES = """
    SELECT nickname
    FROM unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY AS given (tournament_id, player_id, place)
    LEFT JOIN tournament_entrants USING (tournament_id, player_id) ORDER BY place
"""
# A row that another replica holds is skipped, as waiting for it could be a deadlock.
_MARK_PRESENT = """
    UPDATE tournament_entrants SET present_until = $3 WHERE (tournament_id, player_id) IN (
        SELECT tournament_id, player_id
        FROM tournaments JOIN tournament_entrants AS entrant ON tournament_id = id
        JOIN unnest($1::uuid[], $2::uuid[]) AS given (only_in, player_id) USING (player_id)
        WHERE is_arena AND ended_at IS NULL AND id = coalesce(only_in, id) AND present_until < $3
        FOR NO KEY UPDATE OF entrant SKIP LOCKED
    )
"""
_GONE = """
    SELECT given FROM unnest($1::uuid[]) AS given
    WHERE NOT EXISTS (SELECT FROM players WHERE id = given AND banned_at IS NULL)
"""
_EXPIRE = """
    UPDATE tournament_entrants SET nickname = NULL FROM tournaments
    WHERE nickname IS NOT NULL AND id = tournament_id AND ended_at < $1
"""


class EntrantStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, tournament_id: str, player: str, nickname: str | None, present_until: datetime
    ) -> None:
        """One who comes back with no nickname keeps the one that they had."""
        if not await self._database.fetch(_ADD, tournament_id, player, nickname, present_until):
            raise PlayerIsGone

    async def nicknames(self, entrants: Sequence[tuple[str, str]]) -> list[str | None]:
        """For each tournament and player."""
        columns = [each[0] for each in entrants], [each[1] for each in entrants]
        return [nickname for (nickname,) in await self._database.fetch(_NICKNAMES, *columns)]

    async def remove_nickname(self, tournament_id: str, player: str) -> None:
        await self._database.fetch(
            "UPDATE tournament_entrants SET nickname = NULL"
            " WHERE tournament_id = $1 AND player_id = $2",
            *(tournament_id, player),
        )

    async def expire_nicknames(self, ended_before: datetime) -> None:
        await self._database.fetch(_EXPIRE, ended_before)

    async def mark_present(self, who: Sequence[tuple[str | None, str]], until: datetime) -> None:
        """Each player in one arena or, for None, in all theirs."""
        columns = [each[0] for each in who], [each[1] for each in who]
        await self._database.fetch(_MARK_PRESENT, *columns, until)

    async def present(self, tournament_id: str, now: datetime) -> set[str]:
        rows = await self._database.fetch(
            "SELECT player_id FROM tournament_entrants"
            " WHERE tournament_id = $1 AND present_until > $2",
            *(tournament_id, now),
        )
        return {player for (player,) in rows}

    async def gone(self, players: Sequence[str]) -> set[str]:
        """Those who are banned or erased."""
        return {player for (player,) in await self._database.fetch(_GONE, players)}
