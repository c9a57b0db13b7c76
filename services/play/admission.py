"""What keeps a player from a table, beside its rules: erasure, blocks, caps, load and the site."""

from collections.abc import Awaitable, Callable

from domain.actors import PlayerId
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Status, Table
from infra.stores.blocks import BlockStore
from infra.stores.players import PlayerStore
from services.play.games import Games
from services.runtime.errors import SIGNED_OUT
from services.runtime.overload import LoadShedder
from services.runtime.rate_limits import (
    MAX_OPEN_TABLES,
    MAX_UNFINISHED_GAMES,
    MAX_UNFINISHED_WITH_RESIGNED,
)
from services.site.state import Site

# It does not say who, nor which of the two made the block.
_KEPT_APART = Refusal.not_allowed(
    "TABLE_UNAVAILABLE", "You cannot sit at this table. Join another."
)
_TOO_MANY_TABLES = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_OPEN_TABLES",
    f"You host {MAX_OPEN_TABLES} tables that have not started. Start or leave one.",
    limit=MAX_OPEN_TABLES,
)
_TOO_MANY_GAMES = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_GAMES",
    f"You are in {MAX_UNFINISHED_GAMES} games that have not ended. Finish or leave one.",
    limit=MAX_UNFINISHED_GAMES,
)
_TOO_MANY_RESIGNED = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_RESIGNED_GAMES",
    f"{MAX_UNFINISHED_WITH_RESIGNED} of your games have not ended, with those that you have"
    " resigned. Wait until some end.",
    limit=MAX_UNFINISHED_WITH_RESIGNED,
)


class Admission:
    def __init__(
        self,
        players: PlayerStore,
        blocks: BlockStore,
        games: Games,
        load: LoadShedder,
        site: Site,
        *,
        is_capped: bool,
    ) -> None:
        self._players = players
        self._blocks = blocks
        self._games = games
        self._load = load
        self.check_site = site.check_new_game
        self._is_capped = is_capped
        self._public_play_guards: list[Callable[[PlayerId], Awaitable[Refusal | None]]] = []

    def guard_public_play(self, guard: Callable[[PlayerId], Awaitable[Refusal | None]]) -> None:
        self._public_play_guards.append(guard)

    async def check_public_play(self, player: PlayerId) -> Refusal | None:
        """Before a public table or tournament, a quick match or a challenge."""
        for guard in self._public_play_guards:
            if refusal := await guard(player):
                return refusal
        return None

    def check_capacity(self) -> Refusal | None:
        return self.check_site() or self._load.check_new_game()

    async def check_create(self, host: PlayerId) -> Refusal | None:
        if busy := self.check_capacity():
            return busy
        tables = await self._counted(host)
        if isinstance(tables, Refusal):
            return tables
        hosted = [table for table in tables if table.host == host and table.status is Status.OPEN]
        if len(hosted) >= MAX_OPEN_TABLES:
            return _TOO_MANY_TABLES
        return _TOO_MANY_GAMES if len(tables) >= MAX_UNFINISHED_GAMES else None

    async def check_join(self, player: PlayerId, table: Table) -> Refusal | None:
        if not await self._players.profiles([player]):
            return SIGNED_OUT
        if table.members & await self._blocks.blocked_with(player):
            return _KEPT_APART
        if table.status is not Status.OPEN or table.has_member(player):
            return None
        if table.is_public and (refusal := await self.check_public_play(player)):
            return refusal
        tables = await self._counted(player)
        if isinstance(tables, Refusal):
            return tables
        return _TOO_MANY_GAMES if len(tables) >= MAX_UNFINISHED_GAMES else None

    async def _counted(self, player: PlayerId) -> list[Table] | Refusal:
        game_ids = await self._games.unfinished_ids(player) if self._is_capped else []
        if len(game_ids) >= MAX_UNFINISHED_WITH_RESIGNED:  # before reading them all
            return _TOO_MANY_RESIGNED
        tables = await self._games.tables(game_ids)
        return [table for table in tables if _counts_for(player, table)]


def _counts_for(player: PlayerId, table: Table) -> bool:
    colors = table.colors_of(player)
    has_resigned = bool(colors) and all(color in table.resigned for color in colors)
    return not (table.has_ended or has_resigned or table.is_in_lesson)
