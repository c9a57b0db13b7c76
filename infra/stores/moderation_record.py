"""The record of what moderators and the operator have done."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from infra.postgres.database import Connection, Database


class ActionKind(StrEnum):
    DISMISS = "DISMISS"
    WARN = "WARN"
    MUTE = "MUTE"
    UNMUTE = "UNMUTE"
    BAN = "BAN"
    UNBAN = "UNBAN"
    ABORT_GAME = "ABORT_GAME"
    VOID_RATINGS = "VOID_RATINGS"
    GRANT = "GRANT"
    REVOKE = "REVOKE"


class Action(Struct, frozen=True):
    kind: ActionKind
    reason: str = ""
    moderator: str | None = None  # None for the operator
    player: str | None = None
    game_id: str | None = None
    until: datetime | None = None


class RecordedAction(Struct, frozen=True):
    id: int
    at: datetime
    action: Action


def own_players(person: str) -> str:
    """SQL for the ids of a person, given as a placeholder, and of their bots."""
    bots = f"SELECT player_id FROM bot_accounts WHERE owner_id = {person}::uuid"
    return f"(SELECT {person}::uuid UNION ALL {bots})"


_COLUMNS = "kind, reason, moderator_id, player_id, game_id, until"
_ADD = f"INSERT INTO moderation_record ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6)"
# A dismissal names its game, which would tell a moderator who had reported them.
_PAGE = f"""
    SELECT id, at, {_COLUMNS} FROM moderation_record
    WHERE ($2::bigint IS NULL OR id < $2)
        AND NOT (kind = 'DISMISS' AND player_id IN {own_players("$1")})
    ORDER BY id DESC LIMIT $3
"""
_WITHOUT_NAMES = """
    UPDATE moderation_record SET reason = regexp_replace(reason, $1, '…', 'gi')
    WHERE (player_id = $2 OR player_id IS NULL) AND reason ~* $1
"""


async def record(transaction: Connection, action: Action) -> None:
    await transaction.execute(
        _ADD,
        action.kind,
        action.reason,
        action.moderator,
        action.player,
        action.game_id,
        action.until,
    )


class ModerationRecord:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, action: Action) -> None:
        async with self._database.connection() as connection:
            await record(connection, action)

    async def page(self, reader: str, before: int | None, most: int) -> list[RecordedAction]:
        rows = await self._database.fetch(_PAGE, reader, before, most)
        return [
            RecordedAction(id_, at, Action(ActionKind(kind), *rest))
            for id_, at, kind, *rest in rows
        ]

    async def remove_names(self, player: str, names: Iterable[str]) -> None:
        """From the reasons, where a moderator may have typed them. Entries about other players
        are left alone, as two players may have the same name.
        """
        if patterns := [_literal(name) for name in sorted(names, key=len, reverse=True)]:
            await self._database.fetch(_WITHOUT_NAMES, rf"\m({'|'.join(patterns)})\M", player)

    async def sweep(self, before: datetime) -> None:
        await self._database.fetch("DELETE FROM moderation_record WHERE at < $1", before)


def _literal(text: str) -> str:
    """As a regular expression, in which any sign but a letter or a digit matches any other."""
    return "".join(sign if sign.isalnum() else "." for sign in text)
