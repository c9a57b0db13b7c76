"""What happens to one player in all their tournaments, other than in a game."""

import asyncio
from collections.abc import AsyncGenerator, Hashable
from datetime import datetime
from typing import NamedTuple

from domain.actors import PlayerId
from domain.tournament.progress import waits_until
from domain.tournament.state import Attendance, Status
from infra.postgres.clock import DatabaseClock
from infra.stores.tournaments import TournamentStore
from services.live.notices import NoticeKind
from services.runtime.live_values import LiveValues
from services.tournaments.news import Change, TournamentNews
from services.tournaments.snapshots import EntrantState, Snapshot
from services.tournaments.views import TournamentView
from services.tournaments.watching import TournamentWatching


class TournamentNotice(NamedTuple):
    kind: NoticeKind
    tournament: TournamentView


class TournamentNotices:
    def __init__(
        self,
        store: TournamentStore,
        watching: TournamentWatching,
        news: TournamentNews,
        clock: DatabaseClock,
    ) -> None:
        self._watching = watching
        self._clock = clock
        self._unfinished: LiveValues[str, list[str]] = LiveValues(
            store.unfinished_of, backstop_seconds=10
        )
        news.listen(self._on_change)

    def _on_change(self, change: Change) -> None:
        if change.newcomer:
            self._unfinished.mark_stale(change.newcomer)

    async def of(self, player: PlayerId) -> AsyncGenerator[TournamentNotice, None]:
        """It begins with what holds now. A slow reader gets the latest of each tournament."""
        unread: dict[str, TournamentNotice] = {}
        has_news = asyncio.Event()

        async def follow(tournament_id: str) -> None:
            last = None
            with self._watching.follow(tournament_id) as snapshots:
                async for snapshot in snapshots:
                    news = _news_for(player, snapshot, self._clock.now())
                    if news and news != last:
                        view = TournamentView(snapshot, player)
                        unread[tournament_id] = TournamentNotice(news[0], view)
                        has_news.set()
                    last = news
                    if snapshot.state.has_ended:
                        return

        async def follow_all() -> None:
            followed: list[str] = []
            with self._unfinished.follow(player) as lists:
                async with asyncio.TaskGroup() as followers:
                    async for tournament_ids in lists:
                        for tournament_id in set(tournament_ids).difference(followed):
                            followers.create_task(follow(tournament_id))
                        followed = tournament_ids

        following = asyncio.create_task(follow_all())
        following.add_done_callback(lambda _: has_news.set())
        try:
            while not following.done():
                await has_news.wait()
                has_news.clear()
                while unread:
                    yield unread.pop(next(iter(unread)))
            following.result()
        finally:
            following.cancel()
            await asyncio.wait([following])


def _news_for(
    player: PlayerId, snapshot: Snapshot, now: datetime
) -> tuple[NoticeKind, Hashable] | None:
    """With what tells one notice of that kind from the next."""
    tournament, entrant = snapshot.state, snapshot.entrants.get(player)
    if tournament.has_ended:
        return (NoticeKind.TOURNAMENT_ENDED, None) if snapshot.has_member(player) else None
    if entrant is None or tournament.is_ending:
        return None
    if entrant.attendance in (Attendance.TIMED_OUT, Attendance.REMOVED):
        return NoticeKind.TOURNAMENT_OUT, entrant.attendance
    is_under_way = tournament.status is Status.RUNNING and (tournament.is_arena or tournament.round)
    is_over = tournament.round == tournament.plan.rounds and not tournament.tables_playing
    match snapshot.state_of(entrant, now):
        case EntrantState.BYE:
            return NoticeKind.TOURNAMENT_BYE, tournament.round
        case EntrantState.WAITING | EntrantState.PENALTY if is_under_way and not is_over:
            stage = (tournament.round, len(entrant.tables), waits_until(tournament))
            return NoticeKind.TOURNAMENT_WAIT, stage
    return None
