"""Games that move no rating: those between the same few players, and those that are voided.

Neither is in the log. Each is decided once and stored beside it, where a rebuild reads it.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from infra.postgres.database import Connection
from projections.ratings.skill import Skill

MAX_GAMES_TOGETHER = 10
TOGETHER_WINDOW = timedelta(days=7)
GAMES_LOOKED_AT = 200  # of each player

_RECENT = f"""
    SELECT wanted.pool, player, game_id
    FROM unnest($1::text[], $2::uuid[]) AS wanted (pool, player), LATERAL (
        SELECT game_id, at FROM {{schema}}.changes WHERE player_id = player AND pool = wanted.pool
        ORDER BY position DESC LIMIT {GAMES_LOOKED_AT}
    ) AS latest
    WHERE at > $3
"""


class Withheld(StrEnum):
    SAME_PLAYERS = "SAME_PLAYERS"
    VOIDED = "VOIDED"


class Effect(Struct, frozen=True, array_like=True):
    """What one game added to one player's skill, on one leaderboard."""

    pool: str
    season: str
    player: str
    mu: float
    sigma: float = 0
    won: int = 0
    evidence: int = 0
    beaten: tuple[str, ...] = ()

    @classmethod
    def between(cls, key: tuple[str, str, str], before: Skill, after: Skill) -> "Effect":
        return cls(
            *key,
            after.mu - before.mu,
            after.sigma - before.sigma,
            after.won - before.won,
            after.evidence - before.evidence,
            after.beaten[len(before.beaten) :],
        )

    def taken_from(self, skill: Skill) -> Skill:
        return replace(
            skill,
            mu=skill.mu - self.mu,
            sigma=skill.sigma - self.sigma,
            played=skill.played - 1,
            won=skill.won - self.won,
            evidence=min(skill.evidence - self.evidence, skill.played - 1),
            beaten=tuple(rival for rival in skill.beaten if rival not in self.beaten),
        )


class RecentGames:
    """Which rated games some players have had lately, in each pool."""

    def __init__(self) -> None:
        self._games: dict[tuple[str, str], set[str]] = defaultdict(set)

    async def load(
        self, connection: Connection, schema: str, keys: Collection[tuple[str, str]], now: datetime
    ) -> None:
        """Each key is a pool and a player."""
        arguments = (*zip(*keys, strict=True), now - TOGETHER_WINDOW)
        for pool, player, game in await connection.fetch(_RECENT.format(schema=schema), *arguments):
            self._games[pool, player].add(game)

    def admit(self, game_id: str, pool: str, players: Sequence[str]) -> bool:
        """Counts the game, unless every two of its players have had too many together."""
        theirs = [self._games[pool, player] for player in players]
        if all(len(one & other) >= MAX_GAMES_TOGETHER for one, other in combinations(theirs, 2)):
            return False
        for games in theirs:
            games.add(game_id)
        return True
