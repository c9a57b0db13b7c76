"""Public tables whose host has gone: they leave the lobby's list, and a full one starts by itself.

Each replica works this out from the presence counts, for all tables at once. Nothing is stored, so
a replica that has just started gives every host the whole wait again.
"""

import asyncio
import time

from domain.actors import PlayerId
from domain.table.commands import Start
from domain.table.state import Status, Table
from infra.errors import Unavailable
from infra.redis.bus import Bus
from infra.redis.presence_counts import PresenceCounts
from projections.game_list import GameList, HostedTable
from services.live.presence import count_name
from services.lobby.open_tables import OpenTables
from services.play.commands import CommandRequest, Commands
from services.play.views import GameView
from services.streams.histories import Histories

MAX_CHECK_SECONDS = 5.0
TABLES_AT_ONCE = 200


class AbsentHosts:
    def __init__(
        self,
        game_list: GameList,
        histories: Histories[Table],
        commands: Commands,
        open_tables: OpenTables,
        presence_counts: PresenceCounts,
        bus: Bus,
        away_seconds: float,
    ) -> None:
        self._game_list = game_list
        self._histories = histories
        self._commands = commands
        self._open_tables = open_tables
        self._presence_counts = presence_counts
        self._bus = bus
        self._away_seconds = away_seconds
        self._check_seconds = min(MAX_CHECK_SECONDS, away_seconds / 4)
        self._seen_at: dict[tuple[str, str], float] = {}  # by game and host
        self._full: set[str] = set()  # at the last check

    def note_query(self, game: GameView, player: PlayerId | None) -> None:
        """A host that polls its table has no subscription, but is there. Every replica's next
        check sees this count.
        """
        table = game.table
        if player and player == table.host and table.is_public and table.status is Status.OPEN:
            name, counts = _polling_name(game.game_id), self._presence_counts
            counts.add(name, player, 1)
            loop = asyncio.get_running_loop()
            loop.call_later(2 * self._check_seconds, counts.add, name, player, -1)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(self._check_seconds)
            try:
                await self._check()
            except Unavailable:
                self._seen_at.clear()  # nobody is away for the time of an outage

    async def _check(self) -> None:
        tables = await self._game_list.open_to_strangers()
        # Without Redis, a host on another replica cannot be seen.
        there = await self._with_host(tables) if self._bus.is_up else set(tables)
        now = time.monotonic()
        self._seen_at = {
            table.hosting: now if table in there else self._seen_at.get(table.hosting, now)
            for table in tables
        }
        since = now - self._away_seconds
        deserted = [table for table in tables if self._seen_at[table.hosting] <= since]
        self._open_tables.hide(frozenset(table.game_id for table in deserted))

        # A table that has only just filled waits one check, in case its host was watching the list.
        was_full, self._full = self._full, {table.game_id for table in tables if table.is_full}
        for table in deserted:
            if table.is_full and table.game_id in was_full:
                await self._start(table.game_id, PlayerId(table.host))

    async def _with_host(self, tables: list[HostedTable]) -> set[HostedTable]:
        there = set()
        for start in range(0, len(tables), TABLES_AT_ONCE):
            some = tables[start : start + TABLES_AT_ONCE]
            for name_of in (count_name, _polling_name):
                names = [name_of(table.game_id) for table in some]
                counts = await self._presence_counts.read_each(names)
                there |= {each for each, who in zip(some, counts, strict=True) if each.host in who}
        return there

    async def _start(self, game_id: str, host: PlayerId) -> None:
        """In the host's name, as the log allows nobody else to start a table that has one."""
        (history,) = await self._histories.read_each([game_id])
        if not history.steps:
            return
        table = history.state
        has_guests = any(seat.player != host and seat.bot_level is None for seat in table.seats)
        if has_guests and len(table.seats) == table.terms.max_players:
            request = CommandRequest(host, game_id, Start(), expected_version=table.version)
            await self._commands.execute(request)


def _polling_name(game_id: str) -> str:
    return f"polling:{game_id}"
