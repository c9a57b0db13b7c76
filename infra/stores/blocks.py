"""Who will not play with whom."""

from collections.abc import Collection

from infra.postgres.database import Database

_ADD = """
    INSERT INTO blocks (player_id, blocked_id, person_id)
    SELECT player.id, $2, person.id FROM players AS player, players AS person
    WHERE player.id = $1 AND person.id = $3
    FOR KEY SHARE
    ON CONFLICT DO NOTHING
"""
_PERSON = """
    SELECT CASE WHEN is_bot THEN owner_id ELSE id END
    FROM players LEFT JOIN bot_accounts ON player_id = id WHERE id = $1
"""
_APART = """
    SELECT given, array_agg(other)
    FROM unnest($1::uuid[]) AS given,
    LATERAL (
        SELECT coalesce((SELECT owner_id FROM bot_accounts WHERE player_id = given), given)
    ) AS near (person),
    LATERAL (
        SELECT person_id FROM blocks WHERE player_id = near.person
        UNION ALL SELECT player_id FROM blocks WHERE person_id = near.person
    ) AS far (person),
    LATERAL (
        SELECT far.person UNION ALL SELECT player_id FROM bot_accounts WHERE owner_id = far.person
    ) AS others (other)
    GROUP BY given
"""


class BlockStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def person_behind(self, player: str) -> str | None:
        """The player, or a bot's owner. None for one of the server's bots."""
        person: str | None = await self._database.fetch_value(_PERSON, player)
        return person

    async def add(self, player: str, blocked: str, person: str) -> None:
        await self._database.fetch(_ADD, player, blocked, person)

    async def remove(self, player: str, blocked: str) -> None:
        await self._database.fetch(
            "DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2", player, blocked
        )

    async def blocked_by(self, player: str) -> list[str]:
        rows = await self._database.fetch(
            "SELECT blocked_id FROM blocks WHERE player_id = $1 ORDER BY blocked_id", player
        )
        return [blocked for (blocked,) in rows]

    async def blocked_with(self, player: str) -> frozenset[str]:
        """Whichever side made the block, and with a person and their bots counted as one."""
        return (await self.blocked_with_each([player]))[player]

    async def blocked_with_each(self, players: Collection[str]) -> dict[str, frozenset[str]]:
        rows = await self._database.fetch(_APART, players) if players else []
        found = {player: frozenset(others) for player, others in rows}
        return {player: found.get(player, frozenset()) for player in players}
