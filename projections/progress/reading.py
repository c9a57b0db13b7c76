"""Reads pupils' results."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from msgspec import json

from domain.quiz import CardResult
from infra.postgres.database import Database

_READ = """
    SELECT id, latest.* FROM unnest($1::uuid[]) AS id, LATERAL (
        SELECT game_id, opened_at, kind, material, cards FROM {schema}.results
        WHERE pupil_id = id
            AND opened_at >= coalesce($2::timestamptz, '-infinity')
            AND opened_at < coalesce($3::timestamptz, 'infinity')
        ORDER BY opened_at DESC, game_id DESC LIMIT $4
    ) AS latest
"""
_CARDS = json.Decoder(list[CardResult])


class PlayedGame(NamedTuple):
    """One pupil's part in one game."""

    game_id: str
    opened_at: datetime
    kind: str
    material: str | None  # its hash
    stored_cards: str

    @property
    def cards(self) -> list[CardResult]:
        return _CARDS.decode(self.stored_cards)


class ResultTable:
    def __init__(self, database: Database, schema: str) -> None:
        self._database = database
        self._read = _READ.format(schema=schema)

    async def games_of(
        self,
        pupils: Collection[str],
        most: int,
        start: datetime | None = None,
        end: datetime | None = None,
    ) -> dict[str, list[PlayedGame]]:
        """Each pupil's `most` latest between two instants, oldest first."""
        games = defaultdict(list)
        for pupil, *game in await self._database.fetch(self._read, pupils, start, end, most):
            games[pupil].append(PlayedGame(*game))
        return {
            pupil: sorted(games[pupil], key=lambda game: (game.opened_at, game.game_id))
            for pupil in pupils
        }
