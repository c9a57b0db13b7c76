"""Classes, with their teachers and pupils."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from datetime import datetime

from msgspec import Struct

from infra.postgres.database import Connection, Database
from infra.stores.players import lock_player


class Pupil(Struct, frozen=True):
    id: str
    class_id: str
    name: str
    picture: str
    level: int | None


class SchoolClass(Struct, frozen=True):
    id: str
    owner: str
    name: str
    time_zone: str
    created_at: datetime
    used_at: datetime  # its last lesson, or else its creation
    colleagues: list[str]  # oldest first

    @property
    def teachers(self) -> tuple[str, ...]:
        return (self.owner, *self.colleagues)


_CLASSES = """
    SELECT id, owner_id, name, time_zone, created_at, used_at, ARRAY(
        SELECT player_id FROM class_colleagues WHERE class_id = id ORDER BY added_at, player_id
    ) FROM taught_classes
"""
_TAUGHT_BY = f"""
    {_CLASSES} WHERE id IN (
        SELECT id FROM taught_classes WHERE owner_id = $1
        UNION SELECT class_id FROM class_colleagues WHERE player_id = $1
    ) ORDER BY created_at DESC, id
"""
_UNUSED = """
    SELECT id FROM taught_classes
    WHERE used_at < $2::timestamptz - make_interval(months => $1)
    ORDER BY random() LIMIT $3  -- so that one that keeps failing holds up no other
"""
_PUPILS = "SELECT id, class_id, name, picture, level FROM class_pupils"
_PUPILS_OF = f"{_PUPILS} WHERE class_id = $1 ORDER BY place"
_PUPILS_OF_EACH = f"{_PUPILS} WHERE class_id = ANY($1::uuid[]) ORDER BY place"
_ADD_CLASS = """
    INSERT INTO taught_classes (owner_id, name, time_zone, created_at, used_at)
    VALUES ($1, $2, $3, $4, $4) RETURNING id
"""
_ADD_PUPILS = """
    INSERT INTO class_pupils (class_id, place, name, picture)
    SELECT $1, last + n, name, picture
    FROM unnest($2::text[], $3::text[]) WITH ORDINALITY AS new (name, picture, n),
        (SELECT coalesce(max(place), 0) AS last FROM class_pupils WHERE class_id = $1) AS present
"""
_ADD_COLLEAGUE = """
    INSERT INTO class_colleagues (class_id, player_id)
    SELECT $1, id FROM players WHERE id = $2 FOR KEY SHARE ON CONFLICT DO NOTHING
"""
# One statement, so that both copies of an answer go, or neither.
_ERASE_PUPIL = """
    WITH device_copies AS (
        DELETE FROM typed_texts WHERE (game_id, previous_version) IN (
            SELECT game_id, previous_version FROM pupil_answers WHERE pupil_id = $1
        )
    )
    DELETE FROM class_pupils WHERE id = $1
"""


class ClassEdit:
    """Changes to one class, in a transaction that holds its lock."""

    def __init__(self, transaction: Connection, class_id: str) -> None:
        self._transaction = transaction
        self.class_id = class_id

    async def read(self) -> SchoolClass | None:
        row = await self._transaction.fetchrow(f"{_CLASSES} WHERE id = $1", self.class_id)
        return SchoolClass(*row) if row else None

    async def pupils(self) -> list[Pupil]:
        return [Pupil(*row) for row in await self._transaction.fetch(_PUPILS_OF, self.class_id)]

    async def describe(self, name: str, time_zone: str) -> None:
        await self._run(
            "UPDATE taught_classes SET name = $2, time_zone = $3 WHERE id = $1", name, time_zone
        )

    async def add_pupils(self, names: Sequence[str], pictures: Sequence[str]) -> None:
        await self._run(_ADD_PUPILS, names, pictures)

    async def save(self, pupil: Pupil) -> None:
        await self._run(
            "UPDATE class_pupils SET name = $3, picture = $4, level = $5"
            " WHERE class_id = $1 AND id = $2",
            *(pupil.id, pupil.name, pupil.picture, pupil.level),
        )
        await self._forget_requests()

    async def erase_pupil(self, pupil_id: str) -> None:
        # An answer that is being kept commits first, and so is seen by the next statement.
        await self._transaction.execute(
            "SELECT FROM class_pupils WHERE id = $1 FOR UPDATE", pupil_id
        )
        await self._transaction.execute(_ERASE_PUPIL, pupil_id)
        await self._forget_requests()

    async def erase(self) -> None:
        await self._run("DELETE FROM taught_classes WHERE id = $1")

    async def add_colleague(self, player: str) -> None:
        await self._run(_ADD_COLLEAGUE, player)

    async def remove_colleague(self, player: str) -> None:
        await self._run(
            "DELETE FROM class_colleagues WHERE class_id = $1 AND player_id = $2", player
        )

    async def earlier(self, key: bytes) -> tuple[str, bytes | None] | None:
        return await _earlier(self._transaction, key)

    async def note_command(self, key: bytes, request_hash: bytes) -> None:
        await self._run(
            "INSERT INTO class_commands (class_id, key, request_hash) VALUES ($1, $2, $3)"
            " ON CONFLICT DO NOTHING",
            *(key, request_hash),
        )

    async def _forget_requests(self) -> None:
        await self._run("UPDATE class_commands SET request_hash = NULL WHERE class_id = $1")

    async def _run(self, statement: str, *arguments: object) -> None:
        await self._transaction.execute(statement, self.class_id, *arguments)


class OwnerEdit:
    """Adds a class, in a transaction that holds its owner's lock."""

    def __init__(self, transaction: Connection, owner: str) -> None:
        self._transaction = transaction
        self._owner = owner

    async def earlier(self, key: bytes) -> tuple[str, bytes | None] | None:
        return await _earlier(self._transaction, key)

    async def count(self) -> int:
        owned: int = await self._transaction.fetchval(
            "SELECT count(*) FROM taught_classes WHERE owner_id = $1", self._owner
        )
        return owned

    async def add(self, name: str, time_zone: str, now: datetime) -> ClassEdit:
        class_id = await self._transaction.fetchval(_ADD_CLASS, self._owner, name, time_zone, now)
        return ClassEdit(self._transaction, class_id)


class ClassStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, class_id: str) -> SchoolClass | None:
        rows = await self._database.fetch(f"{_CLASSES} WHERE id = $1", class_id)
        return SchoolClass(*rows[0]) if rows else None

    async def taught_by(self, player: str) -> list[SchoolClass]:
        return [SchoolClass(*row) for row in await self._database.fetch(_TAUGHT_BY, player)]

    async def unused_for(self, months: int, now: datetime, most: int) -> list[str]:
        return [class_id for (class_id,) in await self._database.fetch(_UNUSED, months, now, most)]

    async def pupils_of(self, class_id: str) -> list[Pupil]:
        return [Pupil(*row) for row in await self._database.fetch(_PUPILS_OF, class_id)]

    async def pupils(self, ids: Collection[str]) -> dict[str, Pupil]:
        rows = await self._database.fetch(f"{_PUPILS} WHERE id = ANY($1::uuid[])", ids)
        return {row["id"]: Pupil(*row) for row in rows}

    async def rosters(self, ids: Collection[str]) -> dict[str, tuple[SchoolClass, list[Pupil]]]:
        classes = await self._database.fetch(f"{_CLASSES} WHERE id = ANY($1::uuid[])", ids)
        rosters: dict[str, tuple[SchoolClass, list[Pupil]]] = {
            row["id"]: (SchoolClass(*row), []) for row in classes
        }
        for row in await self._database.fetch(_PUPILS_OF_EACH, list(rosters)):
            rosters[row["class_id"]][1].append(Pupil(*row))
        return rosters

    async def logins(self, players: Collection[str]) -> dict[str, str]:
        rows = await self._database.fetch(
            "SELECT player_id, login FROM credentials WHERE player_id = ANY($1::uuid[])", players
        )
        return {row["player_id"]: row["login"] for row in rows}

    async def note_use(self, class_id: str, at: datetime) -> None:
        await self._database.fetch(
            "UPDATE taught_classes SET used_at = $2 WHERE id = $1 AND used_at < $2", class_id, at
        )

    async def forget_commands(self, before: datetime) -> None:
        await self._database.fetch("DELETE FROM class_commands WHERE at < $1", before)

    @asynccontextmanager
    async def editing(self, class_id: str) -> AsyncIterator[ClassEdit]:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "SELECT FROM taught_classes WHERE id = $1 FOR NO KEY UPDATE", class_id
            )
            yield ClassEdit(transaction, class_id)

    @asynccontextmanager
    async def owning(self, owner: str) -> AsyncIterator[OwnerEdit]:
        async with self._database.transaction() as transaction:
            await lock_player(transaction, owner)
            yield OwnerEdit(transaction, owner)


async def _earlier(transaction: Connection, key: bytes) -> tuple[str, bytes | None] | None:
    """The class of the command that had this key, and its request's hash if that is still kept."""
    row = await transaction.fetchrow(
        "SELECT class_id, request_hash FROM class_commands WHERE key = $1", key
    )
    return (row[0], row[1]) if row else None
