"""The lists of public games that every home page shows: tables to join, and games to watch.

Each is read once for the whole process, at most once a second, and never because of a move.
"""

from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from domain.actors import PlayerId
from domain.table.state import Status, Table
from projections.game_list import GameChange, GameFilter
from projections.history import History
from services.play.changes import GameChanges
from services.play.games import MAX_GAMES_PER_PAGE, Games
from services.play.milestones import last_milestone
from services.play.views import GameView
from services.runtime.errors import require_between
from services.runtime.live_values import LiveValues, Reader

MAX_TO_WATCH = 20
SPACING_SECONDS = 1.0
BACKSTOP_SECONDS = 15.0

Views = tuple[GameView, ...]


class _Shown(NamedTuple):
    history: History[Table]
    version: int


class _PublicList:
    """A list as it was read. All who are in none of its games share the same views."""

    def __init__(self, games: Sequence[_Shown], earlier: "_PublicList | None") -> None:
        self.games = games
        self._pages: dict[int, Views] = {}
        known = earlier._views if earlier else {}
        self._views: dict[_Shown, GameView] = {
            game: known.get(game) or GameView(game.history, None, game.version) for game in games
        }
        self._members = {player for game in games for player in game.history.state.members}
        self.ids = {game.history.stream_id for game in games}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _PublicList) and other.games == self.games

    __hash__ = None  # type: ignore[assignment]

    def page(self, player: PlayerId | None, first: int) -> Views:
        if player in self._members:
            return tuple(
                GameView(game.history, player, game.version)
                if game.history.state.has_member(player)
                else self._views[game]
                for game in self.games[:first]
            )
        if first not in self._pages:
            self._pages[first] = tuple(self._views.values())[:first]
        return self._pages[first]


class OpenTables:
    """The newest tables that a stranger can join, for each kind of game and for all."""

    def __init__(self, games: Games, changes: GameChanges) -> None:
        self._games = games
        self._lists = _live_lists(self._read)
        self.hidden: frozenset[str] = frozenset()  # as their hosts have gone
        changes.listen(self)

    def hide(self, game_ids: frozenset[str]) -> None:
        """These, and no others."""
        if game_ids != self.hidden:
            self.hidden = game_ids
            self._lists.mark_all_stale()

    def updates(
        self, player: PlayerId | None, kind: str | None, first: int
    ) -> AsyncGenerator[Views, None]:
        require_between("first", first, 0, MAX_GAMES_PER_PAGE)
        return _pages(self._lists, kind, player, first)

    def on_changes(self, changes: Sequence[GameChange]) -> None:
        if any(change.is_public for change in changes):
            self._lists.mark_all_stale()

    def on_reset(self) -> None:
        self._lists.mark_all_stale()

    async def _read(self, kinds: list[str | None]) -> dict[str | None, _PublicList]:
        lists = self._lists.latest()
        for kind in kinds:
            wanted = GameFilter(kind=kind, joinable=True, excluded=self.hidden)
            histories = await self._games.newest(wanted, MAX_GAMES_PER_PAGE)
            joinable = [_Shown(each, each.version) for each in histories if each.state.is_joinable]
            lists[kind] = _PublicList(joinable, lists.get(kind))
        return lists


class GamesToWatch:
    """The newest public games in play. Once it is full, a new game waits for the next backstop or
    for a listed one to change: on a busy server, the list would otherwise change every second.
    """

    def __init__(self, games: Games, changes: GameChanges) -> None:
        self._games = games
        self._lists = _live_lists(self._read)
        changes.listen(self)

    def updates(self, player: PlayerId | None, first: int) -> AsyncGenerator[Views, None]:
        require_between("first", first, 0, MAX_TO_WATCH)
        return _pages(self._lists, None, player, first)

    def on_changes(self, changes: Sequence[GameChange]) -> None:
        current = self._lists.latest().get(None)
        listed = current.ids if current else set()
        has_room = len(listed) < MAX_TO_WATCH
        if any(each.game_id in listed or (has_room and each.is_public) for each in changes):
            self._lists.mark_all_stale()

    def on_reset(self) -> None:
        self._lists.mark_all_stale()

    async def _read(self, _: list[str | None]) -> dict[str | None, _PublicList]:
        current = self._lists.latest().get(None)
        histories = await self._games.newest(GameFilter(status=Status.PLAYING), MAX_TO_WATCH)
        playing = [each for each in histories if each.state.status is Status.PLAYING]
        return {
            None: _PublicList([_Shown(each, last_milestone(each)) for each in playing], current)
        }


def _live_lists(read: Reader[str | None, _PublicList]) -> LiveValues[str | None, _PublicList]:
    return LiveValues(read, backstop_seconds=BACKSTOP_SECONDS, spacing_seconds=SPACING_SECONDS)


async def _pages(
    lists: LiveValues[str | None, _PublicList],
    kind: str | None,
    player: PlayerId | None,
    first: int,
) -> AsyncGenerator[Views, None]:
    sent = None
    with lists.follow(kind) as updates:
        async for latest in updates:
            if latest.games[:first] != sent:
                sent = latest.games[:first]
                yield latest.page(player, first)
