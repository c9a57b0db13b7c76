"""Players' reports about one another."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Self

from msgspec import Struct

from infra.postgres.database import Connection, Database, Row
from infra.stores.moderation_record import Action, ActionKind, own_players, record


class ReportReason(StrEnum):
    STALLING = "STALLING"
    PESTERING = "PESTERING"
    CHEATING = "CHEATING"


class StoredReport(Struct, frozen=True):
    """It does not say who sent it."""

    reason: ReportReason
    id: str
    at: datetime
    game_id: str
    player: str
    phrases: bytes
    is_open: bool
    is_seen: bool

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(ReportReason(row[0]), *row[1:8])


_COLUMNS = "reason, id, at, game_id, player_id, phrases, closed_at IS NULL, is_seen"
# Every read for a moderator ($1) leaves out the reports about them.
_FOR_MODERATOR = f"SELECT {_COLUMNS} FROM reports WHERE player_id NOT IN {own_players('$1')}"
_ADD = """
    INSERT INTO reports (game_id, player_id, reporter_id, reason, phrases)
    SELECT $1, reported.id, reporter.id, $4, $5 FROM players AS reported, players AS reporter
    WHERE reported.id = $2 AND reporter.id = $3 FOR KEY SHARE
    ON CONFLICT DO NOTHING RETURNING true
"""
_REPEAT = """
    UPDATE reports SET phrases = CASE
        WHEN closed_at IS NULL AND jsonb_array_length($4) >= jsonb_array_length(phrases)
        THEN $4 ELSE phrases END
    WHERE game_id = $1 AND player_id = $2 AND reporter_id = $3 RETURNING true
"""
_SENT_BY = f"""
    SELECT sent.* FROM unnest($1::uuid[]) AS reporter, LATERAL (
        SELECT {_COLUMNS}, reporter_id FROM reports WHERE reporter_id = reporter
        ORDER BY at DESC LIMIT $2
    ) AS sent ORDER BY at DESC
"""
_CLOSE = "UPDATE reports SET closed_at = now() WHERE closed_at IS NULL AND {} RETURNING reporter_id"
_SEEN = """
    UPDATE reports SET is_seen = true
    WHERE reporter_id = $1 AND id = ANY($2::uuid[]) AND closed_at IS NOT NULL
"""


async def close_reports_about(transaction: Connection, player: str) -> list[str]:
    """Returns their reporters."""
    return _reporters(await transaction.fetch(_CLOSE.format("player_id = $1"), player))


def _reporters(rows: list[Row]) -> list[str]:
    return [reporter for (reporter,) in rows if reporter]


class ReportStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, game_id: str, player: str, reporter: str, reason: ReportReason, phrases: bytes
    ) -> bool:
        """False if it is there already, or if either player has just been erased."""
        return bool(await self._database.fetch(_ADD, game_id, player, reporter, reason, phrases))

    async def repeat(self, game_id: str, player: str, reporter: str, phrases: bytes) -> bool:
        """False if there is no such report. An open one gains what has been said since."""
        return bool(await self._database.fetch(_REPEAT, game_id, player, reporter, phrases))

    async def queue(self, moderator: str, most: int) -> list[StoredReport]:
        return await self._read(moderator, "closed_at IS NULL ORDER BY at, id LIMIT $2", most)

    async def about(self, moderator: str, player: str, most: int) -> list[StoredReport]:
        return await self._read(moderator, "player_id = $2 ORDER BY at DESC LIMIT $3", player, most)

    async def find(self, moderator: str, report_id: str) -> StoredReport | None:
        return next(iter(await self._read(moderator, "id = $2", report_id)), None)

    async def is_reported(self, moderator: str, game_id: str) -> bool:
        return bool(await self._read(moderator, "game_id = $2 LIMIT 1", game_id))

    async def count_open(self, moderator: str) -> int:
        count: int = await self._database.fetch_value(
            f"SELECT count(*) FROM ({_FOR_MODERATOR} AND closed_at IS NULL) AS queue", moderator
        )
        return count

    async def sent_by(
        self, reporters: Sequence[str], most: int | None
    ) -> dict[str, list[StoredReport]]:
        """Newest first."""
        found: dict[str, list[StoredReport]] = {reporter: [] for reporter in reporters}
        for row in await self._database.fetch(_SENT_BY, reporters, most):
            found[row["reporter_id"]].append(StoredReport.of(row))
        return found

    async def dismiss(self, report: StoredReport, moderator: str, reason: str) -> list[str]:
        """Returns its reporter, unless it was closed already."""
        async with self._database.transaction() as transaction:
            if closed := await transaction.fetch(_CLOSE.format("id = $1"), report.id):
                action = Action(
                    ActionKind.DISMISS, reason, moderator, report.player, report.game_id
                )
                await record(transaction, action)
        return _reporters(closed)

    async def mark_seen(self, reporter: str, ids: Sequence[str]) -> None:
        await self._database.fetch(_SEEN, reporter, ids)

    async def sweep(self, before: datetime) -> bool:
        """Whether there was any."""
        statement = "DELETE FROM reports WHERE at < $1 RETURNING true"
        return bool(await self._database.fetch(statement, before))

    async def _read(self, moderator: str, condition: str, *arguments: object) -> list[StoredReport]:
        statement = f"{_FOR_MODERATOR} AND {condition}"
        rows = await self._database.fetch(statement, moderator, *arguments)
        return list(map(StoredReport.of, rows))
