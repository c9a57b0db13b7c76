"""Keeps the tables of ratings."""

from bisect import bisect_right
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
from projections.ratings.standings import ALL_TIME, Key, load_skills, save_skills
from projections.ratings.voiding import take_back, void_positions
from projections.ratings.withholding import Effect, RecentGames, Withheld
from projections.runner import Entry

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
_CHANGE = "INSERT INTO {schema}.changes VALUES ($1, $2, $3, $4, $5, $6, $7)"
_DECIDED = """
    SELECT coalesce((SELECT position FROM ratings_given), 0), ARRAY(
        SELECT game_id::text FROM withheld_ratings
        WHERE game_id = ANY($1::uuid[]) AND voided_after IS NULL
    )
"""
_WITHHOLD = """
    INSERT INTO withheld_ratings (game_id, cause) SELECT unnest($1::uuid[]), $2
    ON CONFLICT DO NOTHING
"""
_EFFECTS = "INSERT INTO rating_effects VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"


def season_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


class _Result(NamedTuple):
    entry: Entry
    pool: str
    ranks: dict[str, int]  # by player
    rules: TableRules

    def keys(self, season: str) -> list[Key]:
        return [Key(self.pool, season, player) for player in self.ranks]

    @property
    def game_id(self) -> str:
        return self.entry.commit.stream_id

    @property
    def all_keys(self) -> list[Key]:
        return [key for season in self.seasons for key in self.keys(season)]

    @property
    def seasons(self) -> tuple[str, str]:
        return (ALL_TIME, season_of(self.entry.commit.at))


class Ratings:
    name = "ratings"

    def __init__(self, *, limits_repeats: bool = False) -> None:
        """With `limits_repeats`, new games between the same few players stop counting."""
        self._limits_repeats = limits_repeats

    async def create_tables(self, transaction: Connection, schema: str) -> None:
        await transaction.execute(_TABLES.format(schema=schema))

    async def fold(self, transaction: Connection, schema: str, entries: list[Entry]) -> None:
        if not entries:
            return
        # From just before the first, as a rebuild may have reached a position before its void.
        first, last = entries[0].position - 1, entries[-1].position
        for position in await void_positions(transaction, first, last):
            count = bisect_right(entries, position, key=lambda entry: entry.position)
            await self._rate_all(transaction, schema, entries[:count])
            await take_back(transaction, schema, position)
            entries = entries[count:]
        await self._rate_all(transaction, schema, entries)

    async def amend(self, transaction: Connection, schema: str, through: int) -> None:
        await take_back(transaction, schema, through)

    async def _rate_all(self, transaction: Connection, schema: str, entries: list[Entry]) -> None:
        results = await _results(transaction, entries)
        if not results:
            return
        game_ids = [result.game_id for result in results]
        ((given_through, withheld),) = await transaction.fetch(_DECIDED, game_ids)
        new = [result for result in results if result.entry.position > given_through]
        if new and self._limits_repeats:
            withheld += await _withhold_repeats(transaction, schema, new)
        results = [result for result in results if result.game_id not in withheld]
        if not results:
            return

        keys = {key for result in results for key in result.all_keys}
        stored = await load_skills(transaction, schema, keys)
        skills = dict.fromkeys(keys, Skill()) | stored
        changes, effects = [], []
        for result in results:
            before = {key: skills[key] for key in result.all_keys}
            changes += _rate(result, skills)
            if result.entry.position > given_through:
                added = [Effect.between(key, old, skills[key]) for key, old in before.items()]
                effects.append((result.game_id, result.entry.commit.at, json.encode(added)))
        await transaction.executemany(_CHANGE.format(schema=schema), changes)
        await save_skills(transaction, schema, stored, skills)
        if effects:
            await transaction.executemany(_EFFECTS, effects)


async def _withhold_repeats(
    transaction: Connection, schema: str, results: list[_Result]
) -> list[str]:
    """Stores, and returns, those of the games that are between the same few players."""
    recent = RecentGames()
    players = {(result.pool, player) for result in results for player in result.ranks}
    await recent.load(transaction, schema, players, results[0].entry.commit.at)
    repeats = [
        result.game_id
        for result in results
        if not recent.admit(result.game_id, result.pool, list(result.ranks))
    ]
    if repeats:
        await transaction.execute(_WITHHOLD, repeats, Withheld.SAME_PLAYERS)
    return repeats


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


def _rate(result: _Result, skills: dict[Key, Skill]) -> list[tuple[object, ...]]:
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
