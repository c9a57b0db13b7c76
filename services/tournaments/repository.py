"""Reads and writes tournaments' streams, and keeps their directory in step with them."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta

from cachetools import LRUCache

from domain.actors import Actor, Matchmaker, PlayerId
from domain.aggregate import Decided
from domain.refusals import Refusal, RefusalCode
from domain.tournament.state import Status, Tournament
from infra.errors import Unavailable
from infra.postgres.clock import DatabaseClock
from infra.stores.tournaments import TournamentStore
from projections.commits import Commit
from projections.history import History
from services.runtime.ids import is_id
from services.streams.committer import Committed, Decider, Decision
from services.streams.wiring import Streams
from services.tournaments.snapshots import Snapshot

KEPT_SNAPSHOTS = 64
STALLED_AT_ONCE = 10
FINISHED_ARE_LISTED = timedelta(days=1)

NO_SUCH_TOURNAMENT = Refusal(
    RefusalCode.NOT_FOUND,
    "NO_SUCH_TOURNAMENT",
    "There is no such tournament. Check its id; a private one needs its invite code.",
)


class TournamentRepository:
    def __init__(
        self,
        streams: Streams[Tournament],
        store: TournamentStore,
        clock: DatabaseClock,
        *,
        shows_public: bool,
    ) -> None:
        self._shows_public = shows_public
        self._histories, _, self._committer = streams
        self._store = store
        self._clock = clock
        self._snapshots: LRUCache[str, Snapshot] = LRUCache(KEPT_SNAPSHOTS)

    def snapshot(self, history: History[Tournament]) -> Snapshot:
        latest = Snapshot(history.steps[-1])
        if self._snapshots.get(latest.id) != latest:
            self._snapshots[latest.id] = latest
        return self._snapshots[latest.id]

    def is_open_to(self, snapshot: Snapshot, player: PlayerId | None) -> bool:
        """On a private site, one that was public is kept to its host and entrants."""
        return (self._shows_public and snapshot.state.is_public) or snapshot.knows(player)

    async def history(self, tournament_id: str) -> History[Tournament] | None:
        history = await self._histories.read(tournament_id) if is_id(tournament_id) else None
        return history if history and history.steps else None

    async def read(self, tournament_id: str) -> Snapshot | None:
        history = await self.history(tournament_id)
        return self.snapshot(history) if history else None

    async def read_each(self, tournament_ids: Sequence[str]) -> list[Snapshot]:
        """Those that exist, and that this release can read."""
        histories = await self._histories.read_each(tournament_ids) if tournament_ids else []
        return [self.snapshot(it) for it in histories if it.steps and not it.needs_later_release]

    async def public(self, most: int) -> list[Snapshot]:
        since = self._clock.now() - FINISHED_ARE_LISTED
        return await self._listed(lambda: self._store.public(since, most))

    async def of_player(self, player: PlayerId, most: int) -> list[Snapshot]:
        listed = await self._listed(lambda: self._store.of_player(player, most))
        return [
            snapshot
            for snapshot in listed
            if snapshot.has_member(player) or player in snapshot.standings
        ]

    async def correct_stalled(self, now: datetime) -> None:
        """For those that no list has shown, whose names would otherwise never expire."""
        await self._listed(lambda: self._store.stalled(now, STALLED_AT_ONCE))

    async def _listed(self, select: Callable[[], Awaitable[dict[str, str]]]) -> list[Snapshot]:
        """Corrects any status that a replica died too soon to write."""
        statuses = await select()
        snapshots = await self.read_each(list(statuses))
        wrong = [each for each in snapshots if each.state.status != statuses[each.id]]
        for snapshot in wrong:
            await self._note_status(snapshot.id, snapshot.state)
        return await self.read_each(list(await select())) if wrong else snapshots

    async def commit(
        self, tournament_id: str, decide: Decider[Tournament]
    ) -> Committed[Tournament] | Refusal:
        outcome = await self._committer.commit(tournament_id, decide)
        if isinstance(outcome, Committed) and not outcome.is_repeat:
            history = outcome.history
            before = history.step_holding(outcome.commit.previous_version).state
            if history.steps and history.state.status not in (before.status, Status.OPEN):
                await self._note_status(tournament_id, history.state)
        return outcome

    async def record(
        self, tournament_id: str, decide: Callable[[Tournament, datetime], Decided]
    ) -> Committed[Tournament] | Refusal:
        """A decision of the server's own. It raises if the outcome is unknown."""

        async def decider(history: History[Tournament]) -> Decision | Commit | Refusal:
            if not history.steps:
                return NO_SUCH_TOURNAMENT
            now = self._clock.now()
            return decision_on(history, Matchmaker(), decide(history.state, now), now)

        outcome = await self.commit(tournament_id, decider)
        if isinstance(outcome, Refusal) and outcome.code is RefusalCode.UNAVAILABLE:
            raise Unavailable(outcome.message)
        return outcome

    async def _note_status(self, tournament_id: str, tournament: Tournament) -> None:
        await self._store.set_status(tournament_id, tournament.status, tournament.ended_at)


def decision_on(
    history: History[Tournament], actor: Actor, decided: Decided, now: datetime
) -> Decision | Commit | Refusal:
    """With no event, it is answered like a retry."""
    if isinstance(decided, Refusal):
        return decided
    return Decision(actor, decided, at=now) if decided else history.steps[-1].commit
