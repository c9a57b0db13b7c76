"""Answers questions about games, from the log as it stands."""

import re
from collections.abc import AsyncIterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.game import Options
from domain.refusals import Refusal
from domain.table.state import Status, Table
from projections.game_list import GameFilter, GameList
from projections.history import History
from projections.runner import Runner
from services.play.hosted_games import HostedGame
from services.play.lost_seats import SeatLoss, seat_loss
from services.play.organizers import Access, Organizers
from services.play.outlines import Outlines
from services.play.views import GameView
from services.runtime.errors import Refused, require_between
from services.runtime.ids import is_id
from services.streams.histories import Histories

MAX_GAMES_PER_PAGE = 100
IDS_AT_ONCE = 500
MAX_REMATCHES_TRACED = 50  # each takes a statement

_CURSOR = re.compile("g[0-9a-f]{1,15}")


class Detail(Enum):
    """How much of each game a page needs."""

    OUTLINE = auto()  # its terms, seats, status and ranks
    TURN = auto()  # also whose turn it is, which takes the history of a game in play
    HISTORY = auto()


class Page(NamedTuple):
    games: dict[str, GameView]  # by cursor
    has_more: bool


class Games:
    def __init__(
        self,
        histories: Histories[Table],
        outlines: Outlines,
        game_list: GameList,
        runner: Runner,
        organizers: Organizers,
    ) -> None:
        self._histories = histories
        self._outlines = outlines
        self._game_list = game_list
        self._runner = runner
        self._organizers = organizers
        self.shows_public = organizers.shows_public

    async def find(
        self, game_id: str, player: PlayerId | None, *, is_invited: bool
    ) -> GameView | None:
        if not is_id(game_id):
            return None
        history = await self._histories.read(game_id)
        if not history.steps:
            return None
        access = await self.access(history.state, player, is_invited=is_invited)
        return GameView(history, access.player) if access.opens(history.state) else None

    async def access(self, table: Table, player: PlayerId | None, *, is_invited: bool) -> Access:
        return await self._organizers.access(table, player, is_invited=is_invited)

    async def views(
        self, game_ids: list[str], player: PlayerId | None, detail: Detail = Detail.HISTORY
    ) -> list[GameView]:
        """Of those that exist, in order, for a caller that has checked who may see them."""
        found = await self._in_detail(game_ids, detail)
        return [GameView(found[game_id], player) for game_id in game_ids if game_id in found]

    async def hosted(
        self, game_id: str, player: PlayerId | None, kind: type[Options]
    ) -> HostedGame | None:
        """A game of that kind, if the player opened it. Its other members are refused."""
        history = await self._histories.read(game_id) if is_id(game_id) else None
        if history and history.steps and isinstance(history.state.options, kind):
            player, _ = await self.access(history.state, player, is_invited=False)
            return HostedGame.for_opener(history, player, await self._first_opener(history))
        return None

    async def _first_opener(self, history: History[Table]) -> PlayerId | None:
        """Who opened the game that this one is a rematch of, or a rematch of a rematch."""
        opening = history.steps[0].state
        for _ in range(MAX_REMATCHES_TRACED):
            if opening.rematch is None or opening.is_public:
                break
            earlier = await self._outlines.read_each([opening.rematch.of])
            if not earlier:
                return None
            opening = earlier[opening.rematch.of].steps[0].state
        return opening.host

    async def seat_loss(self, game_id: str, player: PlayerId | None) -> SeatLoss | None:
        return seat_loss(await self._histories.read(game_id), player) if is_id(game_id) else None

    async def page(
        self,
        player: PlayerId | None,
        wanted: GameFilter,
        first: int,
        after: str | None,
        detail: Detail = Detail.HISTORY,
    ) -> Page:
        require_between("first", first, 0, MAX_GAMES_PER_PAGE)
        before = None if after is None else _position_of(after)
        if wanted.member is not None and not is_id(wanted.member):
            return Page({}, has_more=False)
        await self._runner.freshen()
        wanted = replace(wanted, only_own=not self.shows_public)
        listed = await self._game_list.newest(player, wanted, before, first + 1)
        found = await self._in_detail([game_id for _, game_id in listed[:first]], detail)
        games = {
            f"g{position:x}": GameView(found[game_id], player)
            for position, game_id in listed[:first]
            if game_id in found and found[game_id].state.is_open_to(player)
        }
        return Page(games, has_more=len(listed) > first)

    async def newest(self, wanted: GameFilter, first: int) -> Sequence[History[Table]]:
        """A page of public games. Like any page, it leaves out those of a later release."""
        await self._runner.freshen()
        listed = await self._game_list.newest(None, wanted, None, first)
        return await self.readable([game_id for _, game_id in listed])

    async def histories(
        self, player: PlayerId | None, wanted: GameFilter
    ) -> Sequence[History[Table]]:
        await self._runner.freshen()
        listed = await self._game_list.newest(player, wanted, None, None)
        return await self.readable([game_id for _, game_id in listed])

    async def ids(self, player: PlayerId | None, wanted: GameFilter) -> AsyncIterator[str]:
        """Newest first, however many there are."""
        await self._runner.freshen()
        before = None
        while listed := await self._game_list.newest(player, wanted, before, IDS_AT_ONCE):
            for game in listed:
                yield game.game_id
            before = listed[-1].position

    async def unfinished_ids(self, member: PlayerId | None) -> list[str]:
        """Some may have just ended."""
        await self._runner.freshen()
        return await self._game_list.unfinished(member)

    async def unfinished(self) -> Sequence[History[Table]]:
        """Everybody's, for the operator."""
        histories = await self.readable(await self.unfinished_ids(None))
        return [history for history in histories if not history.state.has_ended]

    async def tables(self, game_ids: list[str]) -> list[Table]:
        """As they stand, but for those of a later release. It reads one page at a time."""
        tables = []
        for start in range(0, len(game_ids), MAX_GAMES_PER_PAGE):
            page = game_ids[start : start + MAX_GAMES_PER_PAGE]
            tables += [history.state for history in await self.readable(page)]
        return tables

    async def _in_detail(self, game_ids: list[str], detail: Detail) -> dict[str, History[Table]]:
        if detail is Detail.HISTORY:
            return {each.stream_id: each for each in await self.readable(game_ids)}
        found = await self._outlines.read_each(game_ids)
        if detail is Detail.TURN:
            playing = [id_ for id_, each in found.items() if each.state.status is Status.PLAYING]
            for game_id in playing:
                del found[game_id]
            found |= await self._in_detail(playing, Detail.HISTORY)
        return found

    async def readable(self, game_ids: list[str]) -> Sequence[History[Table]]:
        """Without those that need a later release, or that the database has just lost."""
        return [history for history in await self._read(game_ids) if history.steps]

    async def _read(self, game_ids: list[str]) -> Sequence[History[Table]]:
        histories: list[History[Table]] = []
        for start in range(0, len(game_ids), MAX_GAMES_PER_PAGE):
            histories += await self._histories.read_each(
                game_ids[start : start + MAX_GAMES_PER_PAGE]
            )
        return histories


def _position_of(cursor: str) -> int:
    if not _CURSOR.fullmatch(cursor):
        raise Refused(
            Refusal.invalid("INVALID_CURSOR", "Set after to a cursor from an earlier page.")
        )
    return int(cursor[1:], 16)
