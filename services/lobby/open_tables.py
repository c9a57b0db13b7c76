"""The public tables that can be joined, live."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from domain.actors import PlayerId
from domain.table.state import Table
from projections.game_list import GameFilter
from projections.history import History
from services.play.games import MAX_GAMES_PER_PAGE, Games
from services.play.views import GameView
from services.runtime.errors import require_between
from services.runtime.polling import SharedPoll

POLL_SECONDS = 1.0


class OpenTables:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._lists = SharedPoll(self._read, POLL_SECONDS)

    async def updates(
        self, player: PlayerId | None, kind: str | None, first: int
    ) -> AsyncGenerator[list[GameView], None]:
        require_between("first", first, 0, MAX_GAMES_PER_PAGE)
        sent = None
        async with aclosing(self._lists.changes(kind)) as lists:
            async for tables in lists:
                if tables[:first] != sent:
                    sent = tables[:first]
                    yield [GameView(history, player, version) for history, version in sent]

    async def _read(self, kind: str | None) -> list[tuple[History[Table], int]]:
        wanted = GameFilter(kind=kind, joinable=True)
        histories = await self._games.newest(wanted)
        return [(history, history.version) for history in histories if history.state.is_joinable]
