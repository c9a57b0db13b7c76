"""Keeps the tables of ratings."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import json

from domain.table.aggregate import TABLE
from domain.table.events import GameFinished, RulesPinned
from domain.table.versions import TABLE_RULES, TableRules
from infra.eventlog.game_logs import read_streams
from infra.postgres.database import Connection
from projections.ratings.skill import Skill, after_game, with_proof
from projections.runner import Entry

ALL_TIME = "all"

_TABLES = """
    CREATE TABLE {schema}.standings (
        pool text,
        season text,
        player_id uuid,
        rating integer NOT NULL,
        skill jsonb NOT NULL,
        PRIMARY KEY (player_id, pool, season)
    );
    CREATE INDEX ON {schema}.standings (pool, season, rating, player_id);

    -- How many players have each rating, so that a rank is a short sum and not a long count.
    CREATE TABLE {schema}.spread (
        pool text,
        season text,
        rating integer,
        players integer NOT NULL,
        PRIMARY KEY (pool, season, rating)
    );

    CREATE INDEX ON {schema}.spread (players) WHERE players = 0;

    CREATE TABLE {schema}.changes (
        game_id uuid,
        player_id uuid,
        pool text NOT NULL,
        position bigint NOT NULL,
        at timestamptz NOT NULL,
        rating_before integer NOT NULL,
        rating_after integer NOT NULL,
        PRIMARY KEY (game_id, player_id)
    );
    CREATE INDEX ON {schema}.changes (player_id, pool, position);
"""
_LOAD = """
    SELECT pool, season, player_id, skill
    FROM unnest($1::text[], $2::text[], $3::uuid[]) AS wanted (pool, season, player_id)
    JOIN {schema}.standings USING (pool, season, player_id)
"""
_SAVE = """
    INSERT INTO {schema}.standings VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (player_id, pool, season) DO UPDATE SET rating = $4, skill = $5
"""
_SPREAD = """
    INSERT INTO {schema}.spread VALUES ($1, $2, $3, $4)
    ON CONFLICT (pool, season, rating) DO UPDATE SET players = spread.players + $4
"""
_CHANGE = "INSERT INTO {schema}.changes VALUES ($1, $2, $3, $4, $5, $6, $7)"


def season_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


class _Key(NamedTuple):
    pool: str
    season: str
    player: str


class _Result(NamedTuple):
    entry: Entry
    pool: str
    ranks: dict[str, int]  # by player
    rules: TableRules

    def keys(self, season: str) -> list[_Key]:
        return [_Key(self.pool, season, player) for player in self.ranks]

    @property
    def seasons(self) -> tuple[str, str]:
        return (ALL_TIME, season_of(self.entry.commit.at))


class Ratings:
    name = "ratings"

    async def create_tables(self, transaction: Connection, schema: str) -> None:
        await transaction.execute(_TABLES.format(schema=schema))

    async def fold(self, transaction: Connection, schema: str, entries: list[Entry]) -> None:
        results = await _results(transaction, entries)
        if not results:
            return
        keys = {
            key for result in results for season in result.seasons for key in result.keys(season)
        }
        rows = await transaction.fetch(_LOAD.format(schema=schema), *zip(*keys, strict=True))
        stored = {_Key(*key): json.decode(skill, type=Skill) for *key, skill in rows}
        skills = dict.fromkeys(keys, Skill()) | stored
        changes = [change for result in results for change in _rate(result, skills)]

        spread = Counter((key.pool, key.season, skill.rating) for key, skill in skills.items())
        spread.subtract((key.pool, key.season, skill.rating) for key, skill in stored.items())
        await transaction.executemany(_CHANGE.format(schema=schema), changes)
        await transaction.executemany(
            _SAVE.format(schema=schema),
            [(*key, skill.rating, json.encode(skill)) for key, skill in skills.items()],
        )
        await transaction.executemany(
            _SPREAD.format(schema=schema), [(*key, players) for key, players in spread.items()]
        )
        await transaction.execute(f"DELETE FROM {schema}.spread WHERE players = 0")


async def _results(connection: Connection, entries: list[Entry]) -> list[_Result]:
    counted = [
        (entry, event.rated, event.ranks)
        for entry in entries
        for event in entry.commit.events
        if isinstance(event, GameFinished) and event.rated
    ]
    if not counted:
        return []
    rules = await _pinned_rules(connection, (entry.commit.stream_id for entry, *_ in counted))
    return [
        _Result(
            entry,
            rated.pool,
            {player: ranks[color] for color, player in rated.players.items()},
            rules[entry.commit.stream_id],
        )
        for entry, rated, ranks in counted
    ]


async def _pinned_rules(connection: Connection, game_ids: Iterable[str]) -> dict[str, TableRules]:
    """A game is rated by the rules that its first command pinned."""
    rules = {}
    for game_id, (opening,) in (await read_streams(connection, dict.fromkeys(game_ids, 1))).items():
        pins = (event for event in TABLE.decode(opening.events) if isinstance(event, RulesPinned))
        rules[game_id] = TABLE_RULES[next((pin.table_rules_version for pin in pins), 1)]
    return rules


def _rate(result: _Result, skills: dict[_Key, Skill]) -> list[tuple[object, ...]]:
    """Updates `skills`, and returns the rows of `changes`."""
    before = {key: skills[key] for key in result.keys(ALL_TIME)}
    proven = [skill.is_proven for skill in before.values()]
    for season in result.seasons:
        keys = result.keys(season)
        after = after_game(
            [skills[key] for key in keys],
            list(result.ranks.values()),
            proven,
            averages_ties=result.rules.averages_ties,
        )
        skills.update(zip(keys, after, strict=True))
    for key in before:
        skills[key] = with_proof(skills[key], key.player, result.ranks)
    position, commit = result.entry
    return [
        (
            commit.stream_id,
            key.player,
            key.pool,
            position,
            commit.at,
            old.rating,
            skills[key].rating,
        )
        for key, old in before.items()
    ]
