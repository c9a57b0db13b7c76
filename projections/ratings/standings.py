"""Loads and saves players' skills, and keeps the spread of ratings in step."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec import json

from infra.postgres.database import Connection
from projections.ratings.skill import Skill

ALL_TIME = "all"

_LOAD = """
    SELECT pool, season, player_id, skill
    FROM unnest($1::text[], $2::text[], $3::uuid[]) AS wanted (pool, season, player_id)
    JOIN {schema}.standings USING (pool, season, player_id)
"""
_SAVE = """
    INSERT INTO {schema}.standings VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (player_id, pool, season) DO UPDATE SET rating = $4, skill = $5
"""
_DELETE = "DELETE FROM {schema}.standings WHERE pool = $1 AND season = $2 AND player_id = $3"
_SPREAD = """
    INSERT INTO {schema}.spread VALUES ($1, $2, $3, $4)
    ON CONFLICT (pool, season, rating) DO UPDATE SET players = spread.players + $4
"""


class Key(NamedTuple):
    pool: str
    season: str
    player: str


async def load_skills(
    connection: Connection, schema: str, keys: Collection[Key]
) -> dict[Key, Skill]:
    rows = await connection.fetch(_LOAD.format(schema=schema), *zip(*keys, strict=True))
    return {Key(*key): json.decode(skill, type=Skill) for *key, skill in rows}


async def save_skills(
    transaction: Connection, schema: str, stored: Mapping[Key, Skill], skills: Mapping[Key, Skill]
) -> None:
    """`skills` take the place of `stored`. A player with no game is on no leaderboard."""
    ranked = {key: skill for key, skill in skills.items() if skill.played}
    spread = Counter((key.pool, key.season, skill.rating) for key, skill in ranked.items())
    spread.subtract((key.pool, key.season, skill.rating) for key, skill in stored.items())
    await transaction.executemany(
        _SAVE.format(schema=schema),
        [(*key, skill.rating, json.encode(skill)) for key, skill in ranked.items()],
    )
    if unranked := stored.keys() - ranked.keys():
        await transaction.executemany(_DELETE.format(schema=schema), list(unranked))
    await transaction.executemany(
        _SPREAD.format(schema=schema), [(*key, players) for key, players in spread.items()]
    )
    await transaction.execute(f"DELETE FROM {schema}.spread WHERE players = 0")
