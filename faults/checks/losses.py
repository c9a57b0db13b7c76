"""What standbys lacked when they were promoted. The checks excuse this, and nothing else."""

import time
from collections import defaultdict
from collections.abc import Sequence, Set
from datetime import UTC, datetime
from typing import NamedTuple

from faults.checks.log import Postgres, Row, read_stream
from faults.record import GameRecord

_VERSIONS = "SELECT game_id::text, max(version) FROM commands GROUP BY game_id"
_STREAMS = "SELECT stream_id::text, max(version) FROM stream_commands GROUP BY stream_id"
_PLAYERS = "SELECT id::text FROM players"

# How a command, a socket and an event stream tell a guest that their token is unknown.
SIGNED_OUT = ("NOT_SIGNED_IN", "close code 4403", "status 401")


class Cut(NamedTuple):
    """A game's stream as the old primary had it."""

    stream: Sequence[Row]
    kept_version: int
    made_at: datetime


class Loss(NamedTuple):
    """Of one game, over all failovers."""

    cuts: Sequence[Cut] = ()
    players: Set[str] = frozenset()

    @property
    def streams(self) -> list[Sequence[Row]]:
        return [cut.stream for cut in self.cuts]

    @property
    def rows(self) -> list[Row]:
        return [row for stream, kept, _ in self.cuts for row in stream if row.version > kept]


NO_LOSS = Loss()


class Losses:
    def __init__(self) -> None:
        self.players: set[str] = set()
        self.streams: set[str] = set()  # the lessons and tournaments that lost a command
        self.commands = 0
        self.failovers: list[float] = []  # when, by the monotonic clock
        self._cuts: dict[str | None, list[Cut]] = defaultdict(list)

    async def note(self, primary: Postgres, standby: Postgres) -> bool:
        """Nobody may be writing to either. Gives whether the standby lacks a command."""
        before, now = self.commands, datetime.now(UTC)
        kept = {row[0]: row[1] for row in await standby.fetch(_VERSIONS)}
        for game_id, version in await primary.fetch(_VERSIONS):
            if version > kept.get(game_id, 0):
                cut = Cut(await read_stream(primary, game_id), kept.get(game_id, 0), now)
                self._cuts[game_id].append(cut)
                self.commands += len(Loss([cut]).rows)
        self.players |= await players_in(primary) - await players_in(standby)
        streams = {tuple(row) for row in await primary.fetch(_STREAMS)}
        self.streams |= {id_ for id_, _ in streams - set(map(tuple, await standby.fetch(_STREAMS)))}
        self.failovers.append(time.monotonic())
        return self.commands > before

    def has_failed_over(self, since: float, until: float) -> bool:
        return any(since <= at <= until for at in self.failovers)

    def has_lost(self, game_id: str, at: datetime) -> bool:
        """Whether a standby lacked the command of that time."""
        return any(row.at == at for row in Loss(self._cuts.get(game_id, ())).rows)

    def of(self, game: GameRecord) -> Loss:
        return Loss(self._cuts.get(game.id, ()), self.players.intersection(game.players))


async def players_in(postgres: Postgres) -> set[str]:
    return {player for (player,) in await postgres.fetch(_PLAYERS)}
