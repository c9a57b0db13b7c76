"""Feeds a watcher every event of a game, once and in order."""

import time
from collections.abc import AsyncGenerator
from datetime import datetime

from domain.actors import PlayerId
from domain.table.state import Status, Table
from infra.monitoring import metrics
from projections.history import History
from services.live.presence import TableUpdates
from services.play.lost_seats import closed_to
from services.play.views import GameView, Update, WatchCursor
from services.runtime.errors import HISTORY_CHANGED, NO_SUCH_GAME, Refused, require_between
from services.runtime.ids import is_id
from services.streams.histories import Histories
from services.streams.relay import Relay

EVENTS_PER_UPDATE = 200


class Watching:
    """A watcher is only a position in the shared history. A slow one gets merged updates."""

    def __init__(
        self, histories: Histories[Table], relay: Relay, table_updates: TableUpdates
    ) -> None:
        self._histories = histories
        self._relay = relay
        self._table_updates = table_updates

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
        needs_no_seat = history.state.is_public or is_invited
        if not (needs_no_seat or history.state.has_member(player)):
            raise Refused(closed_to(history, player))
        seen = _resumed_at(history, after, after_time)

        now, began, cursor = history.state, time.monotonic(), WatchCursor(seen)

        def update_to(version: int) -> Update:
            view = GameView(history, player, version, now)
            # Nobody takes a seat after the start, so a spectator then stays one.
            stays_spectator = now.status is Status.PLAYING and needs_no_seat and not view.is_member
            after, cursor.seen, cursor.has_slept = cursor.seen, version, False
            return Update(after, view, cursor if stays_spectator else None)

        with self._relay.following(game_id), self._table_updates.present(game_id, player):
            if seen == now.version:
                yield update_to(seen)
            while not (history.state.has_ended and cursor.seen == history.version):
                if cursor.seen == now.version and not (needs_no_seat or now.has_member(player)):
                    raise Refused(closed_to(history, player))
                await history.wait_beyond(cursor.seen)
                if history.is_discarded:
                    raise Refused(HISTORY_CHANGED)
                due_since = max(history.grew_at, began)
                now = history.state if needs_no_seat else _last_seen_by(player, history, now)
                end = history.step_holding(min(cursor.seen + EVENTS_PER_UPDATE, now.version))
                yield update_to(end.state.version)
                if not cursor.has_slept:  # as a follower in a broadcast group
                    metrics.FANOUT_DELAY.observe(time.monotonic() - due_since)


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
