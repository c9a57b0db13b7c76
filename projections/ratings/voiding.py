"""Takes back what a game did to its players' ratings. Later games, and other players, stand."""

from collections.abc import Collection
from datetime import datetime

from msgspec import json

from infra.postgres.database import Connection
from projections.ratings.skill import POINTS_PER_MU
from projections.ratings.standings import ALL_TIME, Key, load_skills, save_skills
from projections.ratings.withholding import Effect, Withheld

_POINTS = """
    SELECT pool, player_id, rating_after - rating_before FROM {schema}.changes WHERE game_id = $1
"""
_VOID = """
    INSERT INTO withheld_ratings (game_id, cause, voided_after, effects) VALUES ($1, $2, $3, $4)
    ON CONFLICT DO NOTHING RETURNING true
"""
# Taking a game back deletes its changes, so none is taken back twice.
_PENDING = """
    SELECT game_id, effects FROM withheld_ratings AS void
    WHERE voided_after <= $1 AND EXISTS (SELECT FROM {schema}.changes WHERE game_id = void.game_id)
    ORDER BY voided_after, at
"""
_POSITIONS = """
    SELECT DISTINCT voided_after FROM withheld_ratings WHERE voided_after BETWEEN $1 AND $2
    ORDER BY 1
"""


async def void(
    transaction: Connection, schema: str, position: int, game_id: str, winners: Collection[str]
) -> bool:
    """Under the checkpoint's lock, at its position. False if the game has moved no rating."""
    points = await transaction.fetch(_POINTS.format(schema=schema), game_id)
    if not points:
        return False
    kept = "SELECT effects FROM rating_effects WHERE game_id = $1"
    # Of an old game, or one that release 1 has rated, only the all-time points are known.
    effects = await transaction.fetchval(kept, game_id) or json.encode(
        [
            Effect(pool, ALL_TIME, player, gained / POINTS_PER_MU, won=int(player in winners))
            for pool, player, gained in points
        ]
    )
    is_new = await transaction.fetchval(_VOID, game_id, Withheld.VOIDED, position, effects)
    await take_back(transaction, schema, position)
    return bool(is_new)


async def void_positions(connection: Connection, first: int, last: int) -> list[int]:
    """Those, in that part of the feed, after which a game was voided."""
    return [position for (position,) in await connection.fetch(_POSITIONS, first, last)]


async def take_back(transaction: Connection, schema: str, through: int) -> None:
    """The games that had been voided by that position, and still count in these tables."""
    for game_id, encoded in await transaction.fetch(_PENDING.format(schema=schema), through):
        effects = {
            Key(each.pool, each.season, each.player): each
            for each in json.decode(encoded, type=list[Effect])
        }
        stored = await load_skills(transaction, schema, effects)
        skills = {key: effects[key].taken_from(skill) for key, skill in stored.items()}
        await save_skills(transaction, schema, stored, skills)
        await transaction.execute(f"DELETE FROM {schema}.changes WHERE game_id = $1", game_id)


async def forget_effects(connection: Connection, before: datetime) -> None:
    await connection.execute("DELETE FROM rating_effects WHERE at < $1", before)
