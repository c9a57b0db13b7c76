"""Reading one game's stream a page at a time, for work that must not hold it all at once."""

from collections.abc import AsyncIterator

from infra.eventlog.event_store import COLUMNS_AFTER_ID, Record
from infra.postgres.database import Database

PAGE = 500

_PAGE = f"""
    SELECT game_id, {COLUMNS_AFTER_ID} FROM commands WHERE game_id = $1 AND previous_version >= $2
    ORDER BY previous_version LIMIT {PAGE}
"""


class StreamPages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, game_id: str) -> AsyncIterator[list[Record]]:
        version = 0
        while page := [Record(*row) for row in await self._database.fetch(_PAGE, game_id, version)]:
            yield page
            if len(page) < PAGE:
                return
            version = page[-1].version
