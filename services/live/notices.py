"""What happens to one player, across all their games."""

import asyncio
import time
from collections.abc import AsyncGenerator
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from domain.actors import Bot, Matchmaker, Person, PlayerId
from domain.table.state import Status, Table
from infra.postgres.clock import DatabaseClock
from projections.history import History, Step
from services.live.player_games import RECENT, PlayerGames, TheirGames
from services.live.presence import TableUpdates
from services.lobby.matchmaking import Matchmaking
from services.play.views import GameView
from services.runtime.live_values import when_available
from services.streams.histories import Histories, LiveHistory
from services.streams.relay import Relay


class NoticeKind(StrEnum):
    MATCHED = "MATCHED"
    MY_TURN = "MY_TURN"
    GAME_ENDED = "GAME_ENDED"
    REMOVED = "REMOVED"
    REMATCH_OFFERED = "REMATCH_OFFERED"
    TOURNAMENT_BYE = "TOURNAMENT_BYE"
    TOURNAMENT_WAIT = "TOURNAMENT_WAIT"
    TOURNAMENT_OUT = "TOURNAMENT_OUT"
    TOURNAMENT_ENDED = "TOURNAMENT_ENDED"


class Notice(NamedTuple):
    kind: NoticeKind
    game: GameView


class Notices:
    def __init__(
        self,
        histories: Histories[Table],
        relay: Relay,
        players: PlayerGames,
        matchmaking: Matchmaking,
        table_updates: TableUpdates,
        clock: DatabaseClock,
    ) -> None:
        self.histories = histories
        self.relay = relay
        self.players = players
        self.table_updates = table_updates
        self.clock = clock
        self._matchmaking = matchmaking

    async def of(self, player: PlayerId) -> AsyncGenerator[Notice, None]:
        """It begins with what holds now, so a client that comes back needs no position."""
        inbox = _Inbox(self, player)
        filling = asyncio.create_task(inbox.fill())
        try:
            with self._matchmaking.keeping_present(player):
                while True:
                    yield await inbox.take()
        finally:
            filling.cancel()
            await asyncio.wait([filling])
            await self._matchmaking.mark_gone(player)


class _Inbox:
    """Holds one notice of a kind for a game, the latest, so a slow reader costs no memory."""

    def __init__(self, sources: Notices, player: PlayerId) -> None:
        self._sources = sources
        self._player = player
        self._unread: dict[tuple[NoticeKind, str], GameView] = {}
        self._has_news = asyncio.Event()
        self._failure: Exception | None = None
        self._followed: set[str] = set()
        self._opened_at = sources.clock.now()
        self._uptime_at_opening = time.monotonic()
        self._games: dict[str, datetime] = {}
        self._notified: set[tuple[NoticeKind, str]] = set()
        self._offers: set[str] = set()

    async def take(self) -> Notice:
        while not self._unread:
            if self._failure:
                raise self._failure
            self._has_news.clear()
            await self._has_news.wait()
        kind, game_id = next(iter(self._unread))
        return Notice(kind, self._unread.pop((kind, game_id)))

    async def fill(self) -> None:
        try:
            with self._sources.players.follow(self._player) as changes:
                async with asyncio.TaskGroup() as followers:
                    async for theirs in changes:
                        await when_available(partial(self._read_games, theirs, followers))
                        await when_available(partial(self._read_offers, theirs))
        except Exception as failure:  # noqa: BLE001 (the reader raises it)
            self._failure = failure
            self._has_news.set()

    @property
    def _since(self) -> datetime:
        """What happened before is not news. The clock may have gone back since the opening."""
        now, age = self._sources.clock.now(), time.monotonic() - self._uptime_at_opening
        return max(min(self._opened_at, now - timedelta(seconds=age)), now - RECENT)

    async def _read_games(self, theirs: TheirGames, followers: asyncio.TaskGroup) -> None:
        games = theirs.changed_at
        changed = [
            id_ for id_ in games.keys() - self._followed if self._games.get(id_) != games[id_]
        ]
        await self._read(sorted(changed, key=games.__getitem__), followers)
        self._games = games
        self._notified = {(kind, game_id) for kind, game_id in self._notified if game_id in games}

    async def _read(self, game_ids: list[str], followers: asyncio.TaskGroup) -> None:
        for history in await self._sources.histories.read_each(game_ids) if game_ids else ():
            if history.stream_id in self._followed or history.needs_later_release:
                continue
            # The database may have just lost the game, or their seat.
            is_theirs = any(table.has_member(self._player) for _, table in history.steps)
            if is_theirs and self._notify(history):
                self._followed.add(history.stream_id)
                followers.create_task(self._follow(history, followers))

    async def _read_offers(self, theirs: TheirGames) -> None:
        histories = self._sources.histories
        for game_id in sorted(set(theirs.offers) - self._offers):
            (offer,) = await histories.read_each([game_id])
            if not offer.steps or offer.state.status is not Status.OPEN:
                continue
            if offer.state.rematch and not offer.state.has_member(self._player):
                (finished,) = await histories.read_each([offer.state.rematch.of])
                if finished.steps:  # or it needs a later release
                    self._post(NoticeKind.REMATCH_OFFERED, GameView(finished, self._player))
        self._offers = set(theirs.offers)

    async def _follow(self, history: LiveHistory[Table], followers: asyncio.TaskGroup) -> None:
        sources, player = self._sources, self._player
        with (
            sources.relay.following(history.stream_id),
            sources.table_updates.present(history.stream_id, player),
        ):
            while not history.is_discarded and self._notify(history):
                table = history.state
                if any(color in table.waiting_for for color in table.colors_of(player)):
                    self._post(NoticeKind.MY_TURN, GameView(history, player))
                await history.wait_beyond(table.version)
        self._followed.remove(history.stream_id)
        if history.is_discarded:
            self._unread.pop((NoticeKind.MY_TURN, history.stream_id), None)
            await when_available(partial(self._read, [history.stream_id], followers))

    def _notify(self, history: History[Table]) -> bool:
        """Posts the notices that come once in a game. Returns whether to go on following it."""
        player, table = self._player, history.state
        self._unread.pop((NoticeKind.MY_TURN, history.stream_id), None)
        if not table.has_member(player):
            commit, then = _exit_of(player, history)
            chose_to = isinstance(commit.actor, Person | Bot) and commit.actor.player == player
            if commit.at >= self._since and not chose_to:  # they may see no further than this
                self._post_once(NoticeKind.REMOVED, GameView(history, player, then.version, then))
            return False
        if not table.has_ended:  # perhaps once more, if the database has lost its end
            self._notified.discard((NoticeKind.GAME_ENDED, history.stream_id))
        first, last = history.steps[0].commit, history.steps[-1].commit
        is_playing = not table.has_ended and any(seat.player == player for seat in table.staying)
        if isinstance(first.actor, Matchmaker) and (is_playing or first.at >= self._since):
            self._post_once(NoticeKind.MATCHED, GameView(history, player))
        if table.has_ended and last.at >= self._since:
            self._post_once(NoticeKind.GAME_ENDED, GameView(history, player))
        return not table.has_ended

    def _post_once(self, kind: NoticeKind, game: GameView) -> None:
        if (kind, game.game_id) not in self._notified:
            self._notified.add((kind, game.game_id))
            self._post(kind, game)

    def _post(self, kind: NoticeKind, game: GameView) -> None:
        self._unread[kind, game.game_id] = game
        self._has_news.set()


def _exit_of(player: PlayerId, history: History[Table]) -> Step[Table]:
    """The command with which a former member ceased to be one."""
    latest_first = pairwise(reversed(history.steps))
    return next(step for step, before in latest_first if before.state.has_member(player))
