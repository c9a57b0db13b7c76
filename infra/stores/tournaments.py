"""The directory of tournaments, and their names."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from infra.postgres.database import Database


class Listing(NamedTuple):
    id: str
    series_id: str  # its own id, unless it follows another
    host_id: str
    is_public: bool
    is_arena: bool
    starts_at: datetime | None
    generated_name: str
    typed_name: str | None


class Names(NamedTuple):
    generated: str
    typed: str | None


# With the lock, an erasure either comes first, or waits and then finds the name.
_ADD = """
    INSERT INTO tournaments
        (id, series_id, host_id, is_public, is_arena, starts_at, generated_name, typed_name)
    SELECT $1, $2, id, $4, $5, $6, $7, $8 FROM players WHERE id = $3 FOR KEY SHARE
    ON CONFLICT (id) DO UPDATE SET is_public = $4, is_arena = $5, starts_at = $6, typed_name = $8
    RETURNING id
"""
_HAS_STREAM = """
    EXISTS (SELECT FROM stream_commands WHERE stream_type = 'tournament' AND stream_id = listed.id)
"""
_SOONEST = "status = 'OPEN', starts_at, created_at"
_LISTED_FIRST = 5  # of each host's, so that nobody can fill the list
_PUBLIC = f"""
    SELECT id, status FROM tournaments AS listed
    WHERE is_public AND {_HAS_STREAM}
        AND (ended_at IS NULL OR ended_at > $1 AND status = 'FINISHED')
    ORDER BY ended_at DESC NULLS FIRST,
        row_number() OVER (PARTITION BY host_id, ended_at ORDER BY {_SOONEST}) > {_LISTED_FIRST},
        {_SOONEST}
    LIMIT $2
"""
_OF_PLAYER = f"""
    SELECT id, status FROM tournaments AS listed
    WHERE {_HAS_STREAM} AND id IN (
        SELECT id FROM tournaments WHERE host_id = $1
        UNION ALL SELECT tournament_id FROM tournament_entrants WHERE player_id = $1
    )
    ORDER BY ended_at DESC NULLS FIRST, created_at DESC LIMIT $2
"""
_UNFINISHED = """
    SELECT host_id, id FROM tournaments WHERE host_id = ANY($1::uuid[]) AND ended_at IS NULL
    UNION
    SELECT player_id, id FROM tournament_entrants JOIN tournaments ON id = tournament_id
    WHERE player_id = ANY($1::uuid[]) AND ended_at IS NULL
    ORDER BY id
"""
_LATEST_OF_SERIES = f"""
    SELECT id FROM tournaments AS listed
    WHERE series_id = (SELECT series_id FROM tournaments WHERE id = $1) AND {_HAS_STREAM}
    ORDER BY starts_at DESC LIMIT 1
"""
_STALLED = f"""
    SELECT id, status FROM tournaments AS listed
    WHERE ended_at IS NULL AND {_HAS_STREAM} AND NOT EXISTS (SELECT FROM timers WHERE game_id = id)
    AND $1::timestamptz - interval '1 hour' > (
        SELECT at FROM stream_commands WHERE stream_type = 'tournament' AND stream_id = listed.id
        ORDER BY previous_version DESC LIMIT 1
    )
    ORDER BY random() LIMIT $2
"""
# Release 1 erases a host without knowing of this table.
_EXPIRE = """
    UPDATE tournaments SET typed_name = NULL
    WHERE typed_name IS NOT NULL AND (ended_at < $1 OR host_id IS NULL)
"""
_DROP_UNOPENED = f"""
    DELETE FROM tournaments AS listed
    WHERE ended_at IS NULL AND created_at < $1::timestamptz - interval '1 hour'
        AND NOT {_HAS_STREAM}
"""
_OF_EXPORT = """
    SELECT id, host_id IS NOT DISTINCT FROM $1 AS is_host,
        CASE WHEN host_id = $1 THEN typed_name END AS typed_name, nickname
    FROM tournaments LEFT JOIN tournament_entrants ON tournament_id = id AND player_id = $1
    WHERE id > $2 AND id IN (
        SELECT id FROM tournaments WHERE host_id = $1
        UNION ALL SELECT tournament_id FROM tournament_entrants WHERE player_id = $1
    )
    ORDER BY id LIMIT $3
"""
_BEFORE_ALL = "00000000-0000-0000-0000-000000000000"


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, listing: Listing) -> bool:
        """False if its host has been erased."""
        return bool(await self._database.fetch(_ADD, *listing))

    async def listing(self, tournament_id: str) -> Listing | None:
        rows = await self._database.fetch(
            f"SELECT {', '.join(Listing._fields)} FROM tournaments WHERE id = $1", tournament_id
        )
        return Listing(*rows[0]) if rows else None

    async def set_status(self, tournament_id: str, status: str, ended_at: datetime | None) -> None:
        await self._database.fetch(
            "UPDATE tournaments SET status = $2, ended_at = $3 WHERE id = $1",
            *(tournament_id, status, ended_at),
        )

    async def public(self, finished_since: datetime, most: int) -> dict[str, str]:
        """Each one's status: the running, the open by their start, and then the finished."""
        return {row[0]: row[1] for row in await self._database.fetch(_PUBLIC, finished_since, most)}

    async def of_player(self, player: str, most: int) -> dict[str, str]:
        """The status of those that they host or have entered, the unfinished first."""
        return {row[0]: row[1] for row in await self._database.fetch(_OF_PLAYER, player, most)}

    async def unfinished_of(self, players: Sequence[str]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {player: [] for player in players}
        for player, tournament_id in await self._database.fetch(_UNFINISHED, players):
            found[player].append(tournament_id)
        return found

    async def latest_of_series(self, tournament_id: str) -> str:
        return await self._database.fetch_value(_LATEST_OF_SERIES, tournament_id) or tournament_id

    async def names(self, tournament_ids: Sequence[str]) -> list[Names]:
        rows = await self._database.fetch(
            "SELECT id, generated_name, typed_name FROM tournaments WHERE id = ANY($1::uuid[])",
            tournament_ids,
        )
        found = {id_: Names(generated, typed) for id_, generated, typed in rows}
        return [found.get(id_, Names("", None)) for id_ in tournament_ids]

    async def erase_typed_names(self, host: str) -> None:
        await self._database.fetch(
            "UPDATE tournaments SET typed_name = NULL WHERE host_id = $1",
            host,
        )

    async def expire_typed_names(self, ended_before: datetime) -> None:
        await self._database.fetch(_EXPIRE, ended_before)

    async def stalled(self, now: datetime, most: int) -> dict[str, str]:
        """The status of some that are listed as unfinished, but have long had nothing to do."""
        return {row[0]: row[1] for row in await self._database.fetch(_STALLED, now, most)}

    async def drop_unopened(self, now: datetime) -> None:
        await self._database.fetch(_DROP_UNOPENED, now)

    async def export(
        self, player: str, after: str | None, most: int
    ) -> list[tuple[str, bool, str | None, str | None]]:
        """By id: whether they host it, the name that they typed for it, and their nickname."""
        rows = await self._database.fetch(_OF_EXPORT, player, after or _BEFORE_ALL, most)
        return [(row[0], row[1], row[2], row[3]) for row in rows]
