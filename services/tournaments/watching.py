"""Finds and follows tournaments. Each is read once for all who follow it."""

from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing, nullcontext
from dataclasses import dataclass, field

from domain.actors import PlayerId
from infra.postgres.clock import DatabaseClock
from services.runtime.errors import Refused, require_between
from services.runtime.live_values import Follower, LiveValues, when_available
from services.tournaments.news import Change, TournamentNews
from services.tournaments.presence import ArenaPresence
from services.tournaments.repository import NO_SUCH_TOURNAMENT, TournamentRepository
from services.tournaments.snapshots import Snapshot
from services.tournaments.views import TournamentView

MAX_PUBLIC = 20
MAX_OWN = 50


@dataclass(frozen=True)
class _PublicList:
    """A result does not change it, or every home page would hear of every game."""

    summary: Hashable
    snapshots: tuple[Snapshot, ...] = field(compare=False)


class TournamentWatching:
    def __init__(
        self,
        repository: TournamentRepository,
        presence: ArenaPresence,
        news: TournamentNews,
        clock: DatabaseClock,
    ) -> None:
        self._repository = repository
        self._presence = presence
        self._clock = clock
        self._each = LiveValues(self._read_each, backstop_seconds=2, spacing_seconds=0.5)
        self._public = LiveValues(self._read_public, backstop_seconds=15, spacing_seconds=1)
        news.listen(self._on_change)

    def _on_change(self, change: Change) -> None:
        self._each.mark_stale(change.tournament_id)
        if change.is_public:
            self._public.mark_all_stale()

    async def find(
        self, tournament_id: str, player: PlayerId | None, *, is_invited: bool
    ) -> TournamentView | None:
        snapshot = await self._repository.read(tournament_id)
        if snapshot is None or not (is_invited or self._repository.is_open_to(snapshot, player)):
            return None
        if player and snapshot.state.is_arena and player in snapshot.entrants:
            self._presence.note_request(tournament_id, player)
        return TournamentView(snapshot, player)

    async def public(self, player: PlayerId | None, first: int) -> list[TournamentView]:
        require_between("first", first, 0, MAX_PUBLIC)
        return [TournamentView(each, player) for each in await self._repository.public(first)]

    async def own(self, player: PlayerId | None, first: int) -> list[TournamentView]:
        require_between("first", first, 0, MAX_OWN)
        snapshots = await self._repository.of_player(player, MAX_OWN) if player else []
        return [TournamentView(snapshot, player) for snapshot in snapshots[:first]]

    def follow(self, tournament_id: str) -> Follower[str, Snapshot]:
        return self._each.follow(tournament_id)

    async def updates(
        self, tournament_id: str, player: PlayerId | None, *, is_invited: bool
    ) -> AsyncGenerator[TournamentView, None]:
        first = await when_available(lambda: self._repository.read(tournament_id))
        if first is None or not (is_invited or self._repository.is_open_to(first, player)):
            raise Refused(NO_SUCH_TOURNAMENT)
        last_at, is_arena = first.at, first.state.is_arena
        with (
            self._presence.keeping(tournament_id, player) if player and is_arena else nullcontext(),
            self.follow(tournament_id) as snapshots,
        ):
            yield TournamentView(first, player, is_shared=True)
            version = first.version
            del first
            async for snapshot in snapshots:
                # What the others follow may be older. A lost version is followed by a later time.
                if snapshot.version > version or snapshot.at > last_at:
                    version, last_at = snapshot.version, snapshot.at
                    yield TournamentView(snapshot, player, is_shared=True)

    async def entry_updates(
        self, tournament_id: str, player: PlayerId, *, is_invited: bool
    ) -> AsyncGenerator[TournamentView, None]:
        """Only those in which something of that player's own has changed."""
        last = None
        async with aclosing(self.updates(tournament_id, player, is_invited=is_invited)) as views:
            async for view in views:
                if (entry := self._entry(view.snapshot, player)) != last:
                    last = entry
                    yield view

    def _entry(self, snapshot: Snapshot, player: PlayerId) -> Hashable:
        stage = snapshot.state.status, snapshot.state.round
        if (entrant := snapshot.entrants.get(player)) is None:
            return stage
        state = snapshot.state_of(entrant, self._clock.now())
        return stage, state, snapshot.standings.get(player), snapshot.open_table_of(entrant)

    async def public_updates(self, first: int) -> AsyncGenerator[tuple[Snapshot, ...], None]:
        require_between("first", first, 0, MAX_PUBLIC)
        with self._public.follow(None) as lists:
            async for listed in lists:
                yield listed.snapshots[:first]

    async def _read_each(self, tournament_ids: list[str]) -> dict[str, Snapshot]:
        return {each.id: each for each in await self._repository.read_each(tournament_ids)}

    async def _read_public(self, _keys: list[None]) -> dict[None, _PublicList]:
        snapshots = tuple(await self._repository.public(MAX_PUBLIC))
        summary = tuple(
            (it.id, it.state.status, it.state.round, it.state.repeats, it.entrant_count)
            for it in snapshots
        )
        return {None: _PublicList(summary, snapshots)}
