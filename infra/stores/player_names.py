"""Finds players by the names that they have, or have had."""

from datetime import datetime

from infra.postgres.database import Database

_ACCENTED, _PLAIN = "àâäçéèêëîïôöùûüÿ", "aaaceeeeiioouuuy"


def _folded(text: str) -> str:
    """SQL. In some locales, `lower` leaves accented capitals as they are."""
    return f"translate(lower({text}), '{_ACCENTED}{_ACCENTED.upper()}', '{_PLAIN}{_PLAIN}')"


_SEARCH = f"""
    SELECT id FROM (
        SELECT id, {_folded("name")} AS name, now() AS until FROM players
        UNION ALL SELECT player_id, {_folded("name")}, until FROM past_names
    ) AS names JOIN players USING (id)
    WHERE strpos(names.name, {_folded("$1")}) > 0
    GROUP BY id, created_at
    ORDER BY bool_or(names.name = {_folded("$1")}) DESC, created_at DESC LIMIT $2
"""
_PAST = "SELECT name FROM past_names WHERE player_id = $1 ORDER BY until DESC"


class PlayerNames:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def search(self, part: str, most: int) -> list[str]:
        """Whole names first, then the newest players. Case and accents play no part."""
        return [player for (player,) in await self._database.fetch(_SEARCH, part, most)]

    async def past(self, player: str) -> list[str]:
        """The latest first."""
        return [name for (name,) in await self._database.fetch(_PAST, player)]

    async def sweep(self, before: datetime) -> None:
        await self._database.fetch("DELETE FROM past_names WHERE until < $1", before)
