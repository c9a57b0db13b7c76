"""Feeds a watcher every event of a game, once and in order."""

import time
from collections.abc import AsyncGenerator
from datetime import datetime
from functools import partial

from domain.actors import PlayerId
from domain.table.state import Status, Table
from infra.monitoring import metrics
from projections.history import History
from services.live.presence import TableUpdates
from services.play.lost_seats import closed_to
from services.play.organizers import Organizers
from services.play.views import GameView, Update, WatchCursor
from services.runtime.errors import HISTORY_CHANGED, NO_SUCH_GAME, Refused, require_between
from services.runtime.ids import is_id
from services.runtime.live_values import when_available
from services.streams.histories import Histories
from services.streams.relay import Relay

EVENTS_PER_UPDATE = 200


class Watching:
    """A watcher is only a position in the shared history. A slow one gets merged updates."""

    def __init__(
        self,
        histories: Histories[Table],
        relay: Relay,
        table_updates: TableUpdates,
        organizers: Organizers,
    ) -> None:
        self._histories = histories
        self._relay = relay
        self._table_updates = table_updates
        self._organizers = organizers

    async def updates(
        self,
        game_id: str,
        player: PlayerId | None,
        after: int | None,
        after_time: datetime | None = None,
        *,
        is_invited: bool,
    ) -> AsyncGenerator[Update, None]:
        if not is_id(game_id):
            raise Refused(NO_SUCH_GAME)
        history = await self._histories.read(game_id)
        if not history.steps:
            raise Refused(NO_SUCH_GAME)
        viewer = player
        player, needs_no_seat = await self._organizers.access(
            history.state, viewer, is_invited=is_invited
        )
        watch = _Watch(history, player, needs_no_seat, may_share=player == viewer)
        watch.require_access()
        watch.seen, began = _resumed_at(history, after, after_time), time.monotonic()

        with self._relay.following(game_id), self._table_updates.present(game_id, player):
            if watch.seen == history.version:
                yield watch.next_update()
            while not (history.state.has_ended and watch.seen == history.version):
                if watch.seen == watch.now.version:
                    watch.require_access()
                await history.wait_beyond(watch.seen)
                if history.is_discarded:
                    raise Refused(HISTORY_CHANGED)
                if player != viewer:
                    await when_available(partial(self._require_host, history.state, viewer))
                due_since = max(history.grew_at, began)
                yield watch.next_update()
                for _ in range(watch.deliveries):
                    metrics.FANOUT_DELAY.observe(time.monotonic() - due_since)

    async def _require_host(self, table: Table, viewer: PlayerId | None) -> None:
        """A teacher who acts as the host may be removed from the class at any time."""
        if not (await self._organizers.access(table, viewer, is_invited=False)).opens(table):
            raise Refused(NO_SUCH_GAME)


class _Watch(WatchCursor):
    __slots__ = ("_history", "_may_share", "_needs_no_seat", "_player", "now")

    def __init__(
        self,
        history: History[Table],
        player: PlayerId | None,
        needs_no_seat: bool,
        *,
        may_share: bool,
    ) -> None:
        super().__init__(seen=0)
        self._history = history
        self._player = player
        self._may_share = may_share  # whether another subscriber may read for this one
        self._needs_no_seat = needs_no_seat
        self.now = history.state  # the latest that they may know of

    def require_access(self) -> None:
        if not (self._needs_no_seat or self.now.has_member(self._player)):
            raise Refused(closed_to(self._history, self._player))

    def next_update(self) -> Update:
        history, player, after = self._history, self._player, self.seen
        now = history.state if self._needs_no_seat else _last_seen_by(player, history, self.now)
        version = now.version
        if version > after + EVENTS_PER_UPDATE:
            version = history.step_holding(after + EVENTS_PER_UPDATE).state.version
        view = GameView(history, player, version, now)
        self.now, self.seen, self.deliveries = now, version, 1
        return Update(after, view, self if self._keeps_role(view, after) else None)

    def _keeps_role(self, view: GameView, after: int) -> bool:
        """Nobody takes a seat after the start, so a spectator then stays one. A member may not."""
        if self.now.status is not Status.PLAYING or not self._may_share:
            return False
        if not view.is_member:
            return self._needs_no_seat
        before = self._history.step_holding(after).state
        return before.seats == self.now.seats and before.host == self.now.host


def _resumed_at(history: History[Table], after: int | None, after_time: datetime | None) -> int:
    if after is None:
        return history.version
    if after > 0 and after_time and not history.holds(after, after_time):
        raise Refused(HISTORY_CHANGED)
    require_between("afterVersion", after, 0, history.version)
    return after


def _last_seen_by(player: PlayerId | None, history: History[Table], known: Table) -> Table:
    """Somebody who leaves a private game sees their own leaving, and nothing after it."""
    if history.state.has_member(player):
        return history.state
    tables = (step.state for step in history.steps if step.state.version >= known.version)
    return next(table for table in tables if not table.has_member(player))
