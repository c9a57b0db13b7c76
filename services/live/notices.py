"""What happens to one player, across all their games."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from domain.actors import Bot, Matchmaker, Person, PlayerId
from domain.table.state import Status, Table
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.blocks import BlockStore
from projections.game_list import GameList
from projections.history import History, Step
from services.live.presence import TableUpdates
from services.lobby.matchmaking import FOLLOW_SECONDS, Matchmaking
from services.play.views import GameView
from services.runtime.polling import SharedPoll
from services.streams.histories import Histories, LiveHistory
from services.streams.relay import Relay

# A game may begin and end between two polls, so each also reads recently changed games.
RECENT = timedelta(minutes=2)


class NoticeKind(StrEnum):
    MATCHED = "MATCHED"
    MY_TURN = "MY_TURN"
    GAME_ENDED = "GAME_ENDED"
    REMOVED = "REMOVED"
    REMATCH_OFFERED = "REMATCH_OFFERED"


class Notice(NamedTuple):
    kind: NoticeKind
    game: GameView


class _Snapshot(NamedTuple):
    since: datetime
    games: dict[str, datetime]  # when each last changed
    offers: set[str]


class Notices:
    def __init__(
        self,
        histories: Histories[Table],
        relay: Relay,
        game_list: GameList,
        matchmaking: Matchmaking,
        table_updates: TableUpdates,
        blocks: BlockStore,
        clock: DatabaseClock,
    ) -> None:
        self.histories = histories
        self.relay = relay
        self.table_updates = table_updates
        self.clock = clock
        self.snapshots = SharedPoll(self._snapshot, FOLLOW_SECONDS)
        self._game_list = game_list
        self._matchmaking = matchmaking
        self._blocks = blocks

    async def of(self, player: PlayerId) -> AsyncGenerator[Notice, None]:
        """It begins with what holds now, so a client that comes back needs no position."""
        inbox = _Inbox(self, player)
        polling = asyncio.create_task(inbox.poll())
        try:
            while True:
                yield await inbox.take()
        finally:
            polling.cancel()
            await asyncio.wait([polling])
            await self._matchmaking.mark_gone(player)

    async def _snapshot(self, player: PlayerId) -> _Snapshot:
        since = self.clock.now() - RECENT
        await self._matchmaking.mark_present(player)
        rematches = await self._game_list.rematches_awaiting(player)
        blocked = await self._blocks.blocked_with(player) if rematches else frozenset()
        offers = {rematch for rematch, members in rematches.items() if blocked.isdisjoint(members)}
        return _Snapshot(since, await self._game_list.current(player, since), offers)


class _Inbox:
    """Holds one notice of a kind for a game, the latest, so a slow reader costs no memory."""

    def __init__(self, sources: Notices, player: PlayerId) -> None:
        self._sources = sources
        self._player = player
        self._unread: dict[tuple[NoticeKind, str], GameView] = {}
        self._has_news = asyncio.Event()
        self._failure: Exception | None = None
        self._followed: set[str] = set()
        self._since = sources.clock.now()  # what happened before is not news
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

    async def poll(self) -> None:
        snapshots = self._sources.snapshots.changes(self._player)
        try:
            async with asyncio.TaskGroup() as followers, aclosing(snapshots):
                async for snapshot in snapshots:
                    with suppress(Unavailable):
                        await self._read_games(snapshot, followers)
                        await self._read_offers(snapshot)
        except Exception as failure:  # noqa: BLE001 (the reader raises it)
            self._failure = failure
            self._has_news.set()

    async def _read_games(self, snapshot: _Snapshot, followers: asyncio.TaskGroup) -> None:
        now = self._sources.clock.now()  # which may have gone back
        self._since = min(max(self._since, snapshot.since), now)
        for game_id, changed_at in snapshot.games.items():
            if game_id not in self._followed and self._games.get(game_id) != changed_at:
                (history,) = await self._sources.histories.read_each([game_id])
                # The database may have lost the game, or their seat, since the poll.
                is_theirs = any(table.has_member(self._player) for _, table in history.steps)
                if is_theirs and not history.needs_later_release and self._notify(history):
                    self._followed.add(game_id)
                    followers.create_task(self._follow(history))
        self._games = snapshot.games
        self._notified = {
            (kind, game_id) for kind, game_id in self._notified if game_id in snapshot.games
        }

    async def _read_offers(self, snapshot: _Snapshot) -> None:
        histories = self._sources.histories
        for game_id in sorted(snapshot.offers - self._offers):
            (offer,) = await histories.read_each([game_id])
            if not offer.steps or offer.state.status is not Status.OPEN:
                continue
            if offer.state.rematch and not offer.state.has_member(self._player):
                (finished,) = await histories.read_each([offer.state.rematch.of])
                if finished.steps:  # or it needs a later release
                    self._post(NoticeKind.REMATCH_OFFERED, GameView(finished, self._player))
        self._offers = snapshot.offers

    async def _follow(self, history: LiveHistory[Table]) -> None:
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
        if history.is_discarded:  # the next poll reads it afresh
            self._unread.pop((NoticeKind.MY_TURN, history.stream_id), None)
            self._games = {id_: at for id_, at in self._games.items() if id_ != history.stream_id}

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
