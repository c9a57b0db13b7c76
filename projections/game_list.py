"""One row for each game, to list games by kind, status and player."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from msgspec import Struct, json

from domain.game import Event, Options
from domain.table.events import (
    BotTookOver,
    GameAborted,
    GameCreated,
    GameFinished,
    GameStarted,
    HostChanged,
    SeatFreed,
    SeatMoved,
    SeatTaken,
    Visibility,
)
from domain.table.state import Status
from infra.postgres.database import Connection, Database
from projections.runner import Entry

_TABLES = """
    CREATE TABLE {schema}.games (
        game_id uuid PRIMARY KEY,
        position bigint NOT NULL UNIQUE,
        kind text NOT NULL,
        is_public boolean NOT NULL,
        status text NOT NULL,
        host uuid,
        seats jsonb NOT NULL,
        members uuid[] NOT NULL,
        past_and_present uuid[] NOT NULL,
        changed_at timestamptz NOT NULL,
        awaited uuid[] NOT NULL,
        seats_on_offer integer NOT NULL,
        is_joinable boolean NOT NULL
    );
    CREATE INDEX ON {schema}.games (status, position);
    CREATE INDEX ON {schema}.games USING gin (members);
    CREATE INDEX ON {schema}.games USING gin (past_and_present);
    CREATE INDEX ON {schema}.games (changed_at);
    CREATE INDEX ON {schema}.games (position) WHERE is_joinable;
    CREATE INDEX ON {schema}.games USING gin (awaited) WHERE status = 'OPEN';
"""
_LOAD = "SELECT to_jsonb(games) FROM {schema}.games WHERE game_id = ANY($1::uuid[])"
_SAVE = """
    INSERT INTO {schema}.games SELECT * FROM jsonb_populate_recordset(NULL::{schema}.games, $1)
    ON CONFLICT (game_id) DO UPDATE SET
        status = excluded.status, host = excluded.host,
        past_and_present = excluded.past_and_present, changed_at = excluded.changed_at,
        seats = excluded.seats, members = excluded.members, is_joinable = excluded.is_joinable
"""
_CHECKPOINT = "(SELECT position FROM checkpoints WHERE projection = 'game_list')"
# A game of a later release may have no row yet.
_CHANGES = f"""
    SELECT entry.position, game_id, at, is_public IS TRUE,
        coalesce(past_and_present || awaited, '{{{{}}}}'),
        CASE WHEN cardinality(awaited) > 0 THEN (
            SELECT events -> 0 -> 'rematch' ->> 'of' FROM commands AS opening
            WHERE opening.game_id = entry.game_id AND opening.previous_version = 0
        ) END,
        EXISTS (SELECT FROM organized_games WHERE organized_games.game_id = entry.game_id)
    FROM (
        SELECT * FROM feed WHERE position BETWEEN coalesce($1, {_CHECKPOINT}) AND {_CHECKPOINT}
        ORDER BY position LIMIT $2
    ) AS entry
    JOIN commands USING (game_id, previous_version)
    LEFT JOIN {{schema}}.games USING (game_id)
    ORDER BY entry.position
"""
_CURRENT = """
    SELECT player, game_id, changed_at, status IN ('OPEN', 'PLAYING') AND player = ANY(members)
    FROM unnest($1::uuid[]) AS player, LATERAL (
        SELECT * FROM {schema}.games WHERE past_and_present @> ARRAY[player]
        OFFSET 0  -- keeps the planner on the index of players
    ) AS theirs
    WHERE status IN ('OPEN', 'PLAYING') AND player = ANY(members) OR changed_at >= $2
    ORDER BY position
"""
_PLAYED = """
    SELECT FROM {schema}.games
    WHERE members @> $1::uuid[] AND status IN ('PLAYING', 'FINISHED')
        AND ARRAY(SELECT value::uuid FROM jsonb_each_text(seats)) @> $1
    LIMIT 1
"""
_WITH_STRANGERS = """
    SELECT game_id FROM (
        SELECT * FROM {schema}.games WHERE past_and_present @> ARRAY[$1::uuid]
        OFFSET 0  -- keeps the planner on the index of players
    ) AS theirs
    WHERE is_public AND status IN ('PLAYING', 'FINISHED') AND changed_at >= $3
        AND NOT past_and_present <@ ($2::uuid[] || $1::uuid)
    ORDER BY position DESC LIMIT $4
"""
_REMATCHES_AWAITING = """
    SELECT player, game_id, members
    FROM {schema}.games, unnest(awaited) AS player
    WHERE status = 'OPEN' AND awaited && $1::uuid[] AND player = ANY($1) AND player <> ALL(members)
"""


class _Row(Struct):
    game_id: str
    position: int  # of its creation, in the feed
    kind: str
    is_public: bool
    status: Status
    host: str | None
    seats_on_offer: int  # to strangers
    awaited: list[str]  # for a rematch
    seats: dict[str, str] = {}
    members: list[str] = []
    past_and_present: list[str] = []  # members
    changed_at: datetime | None = None
    is_joinable: bool = False

    @classmethod
    def new(cls, game_id: str, position: int, created: GameCreated[Options]) -> Self:
        is_public = created.terms.visibility is Visibility.PUBLIC
        on_offer = created.terms.max_players if is_public and not created.rematch else 0
        awaited: list[str] = list(created.rematch.seats.values()) if created.rematch else []
        kind = created.options.kind
        return cls(game_id, position, kind, is_public, Status.OPEN, created.host, on_offer, awaited)

    def apply(self, event: Event) -> None:
        match event:
            case SeatTaken(color, player) | BotTookOver(color, player) | SeatMoved(color, player):
                self.seats[color] = player
            case SeatFreed(color):
                del self.seats[color]
            case HostChanged(host):
                self.host = host
            case GameStarted():
                self.status = Status.PLAYING
            case GameFinished():
                self.status = Status.FINISHED
            case GameAborted():
                self.status = Status.ABORTED
        self.members = sorted(filter(None, {self.host, *self.seats.values()}))
        self.past_and_present = sorted({*self.past_and_present, *self.members})
        self.is_joinable = self.status is Status.OPEN and len(self.seats) < self.seats_on_offer


class GameFilter(Struct, frozen=True):
    kind: str | None = None
    status: Status | None = None
    member: str | None = None
    joinable: bool | None = None
    ever_member: str | None = None  # also lists the private games that the viewer has left
    excluded: frozenset[str] = frozenset()  # games
    only_own: bool = False  # of the public games too


class Listed(NamedTuple):
    position: int
    game_id: str


class GameChange(NamedTuple):
    """An entry of the feed, and whom it concerns."""

    position: int
    game_id: str
    at: datetime
    is_public: bool
    players: list[str]  # its members past and present, and those whom a rematch awaits
    rematch_of: str | None
    is_organized: bool  # and its organizer has yet to hear of its end

    def is_same_entry(self, other: "GameChange") -> bool:
        """After a failover, another entry may have the position of one that was lost."""
        return self[:3] == other[:3]


class CurrentGame(NamedTuple):
    player: str
    game_id: str
    changed_at: datetime
    is_unfinished: bool  # and still theirs


class AwaitedAt(NamedTuple):
    player: str
    game_id: str
    members: list[str]


class HostedTable(NamedTuple):
    game_id: str
    host: str
    is_full: bool

    @property
    def hosting(self) -> tuple[str, str]:
        return (self.game_id, self.host)


class GameList:
    name = "game_list"

    def __init__(self, database: Database, schema: str = name) -> None:
        self._database = database
        self._schema = schema  # that the queries read

    async def create_tables(self, transaction: Connection, schema: str) -> None:
        await transaction.execute(_TABLES.format(schema=schema))

    async def fold(self, transaction: Connection, schema: str, entries: list[Entry]) -> None:
        game_ids = {entry.commit.stream_id for entry in entries}
        stored = await transaction.fetch(_LOAD.format(schema=schema), game_ids)
        rows = {row.game_id: row for row in (json.decode(text, type=_Row) for (text,) in stored)}
        for position, commit in entries:
            for event in commit.events:
                if isinstance(event, GameCreated):
                    rows[commit.stream_id] = _Row.new(commit.stream_id, position, event)
                rows[commit.stream_id].apply(event)
            rows[commit.stream_id].changed_at = commit.at
        await transaction.execute(_SAVE.format(schema=schema), json.encode(list(rows.values())))

    async def newest(
        self, viewer: str | None, wanted: GameFilter, before: int | None, limit: int | None
    ) -> list[Listed]:
        """Public games and the viewer's own."""
        # A statement for each combination, so that each gets the plan that suits it.
        optional = {
            "kind = ${}": wanted.kind,
            "status = ${}": wanted.status,
            "members @> ARRAY[${}::uuid]": wanted.member,
            "past_and_present @> ARRAY[${}::uuid]": wanted.ever_member,
            "is_joinable = ${}": wanted.joinable,
            "game_id NOT IN (SELECT unnest(${}::uuid[]))": list(wanted.excluded) or None,
            "position < ${}": before,
        }
        given = {test: value for test, value in optional.items() if value is not None}
        tests = [test.format(number) for number, test in enumerate(given, start=3)]
        insiders = "past_and_present" if wanted.ever_member else "members"
        own, seen = f"{insiders} @> ARRAY[$1::uuid]", f"(is_public OR $1::uuid = ANY({insiders}))"
        tests.append(own if wanted.only_own else seen)
        rows = await self._database.fetch(
            f"SELECT position, game_id FROM {self._schema}.games"
            f" WHERE {' AND '.join(tests)}"
            " ORDER BY position DESC LIMIT $2",
            viewer,
            limit,
            *given.values(),
        )
        return [Listed(*row) for row in rows]

    async def unfinished(self, member: str | None) -> list[str]:
        """Private games too, newest first. None is everybody's."""
        rows = await self._database.fetch(
            f"SELECT game_id FROM {self._schema}.games WHERE status IN ('OPEN', 'PLAYING')"
            " AND members @> $1::uuid[] ORDER BY position DESC",
            [member] if member else [],
        )
        return [game_id for (game_id,) in rows]

    async def have_played(self, one: str, other: str) -> bool:
        """Whether both have had a seat in a game that is being played, or has been finished."""
        return bool(await self._database.fetch(_PLAYED.format(schema=self._schema), [one, other]))

    async def with_strangers(
        self, player: str, bots: Collection[str], since: datetime, most: int
    ) -> list[str]:
        """Their latest public games, running or finished, with others than those bots."""
        statement = _WITH_STRANGERS.format(schema=self._schema)
        rows = await self._database.fetch(statement, player, list(bots), since, most)
        return [game_id for (game_id,) in rows]

    async def ended_among(self, game_ids: Sequence[str]) -> list[str]:
        rows = await self._database.fetch(
            f"SELECT game_id FROM {self._schema}.games"
            " WHERE game_id = ANY($1::uuid[]) AND status IN ('FINISHED', 'ABORTED')",
            game_ids,
        )
        return [game_id for (game_id,) in rows]

    async def open_to_strangers(self) -> list[HostedTable]:
        """The public tables that have not started, except rematches."""
        rows = await self._database.fetch(
            f"SELECT game_id, host, NOT is_joinable FROM {self._schema}.games"
            " WHERE status = 'OPEN' AND seats_on_offer > 0 AND host IS NOT NULL"
        )
        return [HostedTable(*row) for row in rows]

    async def rematches_joined_by(self, players: Sequence[str]) -> list[str]:
        """Those that have not started, and have any of these players as a member."""
        rows = await self._database.fetch(
            f"SELECT game_id FROM {self._schema}.games"
            " WHERE status = 'OPEN' AND awaited && $1::uuid[] AND members && $1",
            players,
        )
        return [game_id for (game_id,) in rows]

    async def current(self, players: Sequence[str], since: datetime) -> list[CurrentGame]:
        """Their unfinished games, and any of theirs that has changed since then, oldest first."""
        rows = await self._database.fetch(_CURRENT.format(schema=self._schema), players, since)
        return [CurrentGame(*row) for row in rows]

    async def rematches_awaiting(self, players: Sequence[str]) -> list[AwaitedAt]:
        rows = await self._database.fetch(_REMATCHES_AWAITING.format(schema=self._schema), players)
        return [AwaitedAt(*row) for row in rows]

    async def changes(self, start: int | None, limit: int) -> list[GameChange]:
        """The feed from that position on, as far as this list has folded it."""
        rows = await self._database.fetch(_CHANGES.format(schema=self._schema), start, limit)
        return [GameChange(*row) for row in rows]

    async def last_change(self) -> GameChange | None:
        return next(iter(await self.changes(None, 1)), None)
