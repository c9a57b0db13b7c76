"""What tournaments hold on a player, for an export, a ban, an erasure and the passing of time."""

from collections.abc import AsyncIterator, Mapping
from datetime import datetime, timedelta
from functools import partial

from domain.actors import PlayerId
from domain.aggregate import Decided
from domain.tournament.commands import End, decide
from domain.tournament.progress import decide_drops
from domain.tournament.state import Status, Tournament
from infra.stores.entrants import EntrantStore
from infra.stores.tournaments import TournamentStore
from services.runtime.json_chunks import json_array
from services.tournaments.repository import TournamentRepository

PER_PAGE = 500


class TournamentData:
    def __init__(
        self,
        repository: TournamentRepository,
        store: TournamentStore,
        entrants: EntrantStore,
        name_lifetime: timedelta,
    ) -> None:
        self._repository = repository
        self._store = store
        self._entrants = entrants
        self._name_lifetime = name_lifetime

    async def withdraw(self, player: PlayerId) -> None:
        """One who is banned or erased is out at once, and their results stand (N6)."""
        for tournament_id in await self._unfinished(player):
            await self._repository.record(tournament_id, lambda it, _: decide_drops(it, {player}))
            await self._entrants.remove_nickname(tournament_id, player)

    async def erase(self, player: PlayerId) -> None:
        """Their nicknames go with their account."""
        await self.withdraw(player)  # before a tournament of theirs ends, and can drop nobody
        for tournament_id in await self._unfinished(player):
            await self._repository.record(tournament_id, partial(_without_host, player))
        await self._store.erase_typed_names(player)

    async def expire(self, now: datetime) -> None:
        await self._repository.correct_stalled(now)
        await self._store.expire_typed_names(now - self._name_lifetime)
        await self._entrants.expire_nicknames(now - self._name_lifetime)
        await self._store.drop_unopened(now)

    async def personal_data(self, player: PlayerId) -> Mapping[str, object]:
        return {"tournaments": json_array(self._tournaments(player))}

    async def _unfinished(self, player: PlayerId) -> list[str]:
        return (await self._store.unfinished_of([player]))[player]

    async def _tournaments(self, player: PlayerId) -> AsyncIterator[dict[str, object]]:
        last = None
        while page := await self._store.export(player, last, PER_PAGE):
            for last, is_host, name, nickname in page:
                yield {"id": last, "isHost": is_host, "typedName": name, "nickname": nickname}


def _without_host(player: PlayerId, tournament: Tournament, _now: datetime) -> Decided:
    """A public one that has started goes on. A private one may be using their own pack."""
    goes_on = tournament.is_public and tournament.status is Status.RUNNING
    return [] if goes_on or tournament.host != player else decide(tournament, End(), player)
