"""The process manager: does whatever a tournament's state says is due, until nothing is.

It keeps nothing between steps, and each step can be done twice. So any replica can take over at
any point, which the tournament's timer has one do.
"""

import asyncio
from datetime import datetime

from domain.aggregate import Decided
from domain.tournament import progress
from domain.tournament.events import Pairing, TablesPaired
from domain.tournament.progress import ARENA_TICK, Due, Task
from domain.tournament.seating import Seating, ready_in_arena, seat_arena, seat_round
from domain.tournament.state import MIN_ENTRANTS, Entrant, Tournament
from infra.errors import Unavailable
from infra.eventlog.timers import Timers
from infra.stores.blocks import BlockStore
from infra.stores.entrants import EntrantStore
from projections.history import History
from services.runtime.wiring import RuntimeServices
from services.site.state import MAINTENANCE_RECHECK, Site
from services.streams.timer_loop import TimerLoop
from services.tournaments.creation import TournamentCreation
from services.tournaments.repository import TournamentRepository
from services.tournaments.tables import TABLES_PER_COMMAND, TournamentTables


class ProcessManager:
    def __init__(
        self,
        repository: TournamentRepository,
        tables: TournamentTables,
        creation: TournamentCreation,
        timer_loop: TimerLoop,
        runtime: RuntimeServices,
        site: Site,
    ) -> None:
        self._repository = repository
        self._tables = tables
        self._creation = creation
        self._timer_loop = timer_loop
        self._site = site
        self._clock = runtime.clock
        self._timers = Timers(runtime.database)
        self._blocks = BlockStore(runtime.database)
        self._entrants = EntrantStore(runtime.database)
        self._pairing = asyncio.Lock()  # each more thread would take a share from the games

    async def advance(self, tournament_id: str) -> None:
        while history := await self._repository.history(tournament_id):
            version, now = history.version, self._clock.now()
            due = progress.next_due(history.state, now)
            if due is None:
                return
            if due.task in (Task.START, Task.PAIR) and self._site.state.is_in_maintenance:
                due = due._replace(at=max(due.at, now + MAINTENANCE_RECHECK))
            if due.at > now:  # the timer may have been leased until after that
                await self._timers.postpone(tournament_id, version, due.at)
                return
            await self._do(due, history)
            if history.version == version:
                return

    async def _do(self, due: Due, history: History[Tournament]) -> None:
        id_, tournament, record = history.stream_id, history.state, self._repository.record
        match due.task:
            case Task.OPEN_NEXT:
                next_id = await self._creation.open_next(id_, tournament)
                await record(id_, lambda state, _: progress.decide_next(state, next_id))
            case Task.OPEN_TABLES:
                await self._tables.open_some(id_, tournament)
            case Task.END_GAMES:
                running = tournament.running_tables[:TABLES_PER_COMMAND]
                if refusal := await self._tables.end(id_, running):
                    raise Unavailable(refusal.message)
            case Task.PAIR if tournament.is_arena:
                await self._pair_arena(history)
            case Task.START | Task.PAIR if await self.drop_gone(id_, tournament.still_in):
                pass
            case Task.PAIR:
                await self._pair_round(id_, tournament)
            case task if await self._has_waited(history):
                await record(id_, lambda state, now: progress.decide_due(state, task, now))

    async def _has_waited(self, history: History[Tournament]) -> bool:
        """Nobody can enter while the server is down, so that is no part of the wait for them."""
        since, until = history.state.waiting_since, progress.waits_until(history.state)
        return not (since and until) or await self._timer_loop.has_run_out(history, since, until)

    async def drop_gone(self, tournament_id: str, entrants: list[Entrant]) -> bool:
        """Puts out those who are banned or erased, and says whether there were any."""
        if gone := await self._entrants.gone([it.player for it in entrants if not it.bot_level]):
            await self._repository.record(
                tournament_id, lambda state, _: progress.decide_drops(state, gone)
            )
        return bool(gone)

    async def _pair_round(self, tournament_id: str, tournament: Tournament) -> None:
        blocks = await self._blocks.blocked_with_each([it.player for it in tournament.still_in])
        async with self._pairing:
            seating = await asyncio.to_thread(seat_round, tournament, blocks, tournament_id)
        await self._record(tournament_id, tournament, seating)

    async def _pair_arena(self, history: History[Tournament]) -> None:
        """Who is present is not in the stream, so it looks again each second."""
        id_, tournament, version = history.stream_id, history.state, history.version
        now = self._clock.now()
        present = await self._entrants.present(id_, now)
        ready = [
            it for it in ready_in_arena(tournament, now) if it.bot_level or it.player in present
        ]
        if len(ready) >= MIN_ENTRANTS:
            if await self.drop_gone(id_, ready):
                return
            blocks = await self._blocks.blocked_with_each([it.player for it in ready])
            async with self._pairing:
                seating = await asyncio.to_thread(seat_arena, tournament, present, blocks, now, id_)
            if seating.tables:
                await self._record(id_, tournament, seating)
                return
        await self._timers.postpone(id_, version, now + ARENA_TICK)

    async def _record(self, tournament_id: str, tournament: Tournament, seating: Seating) -> None:
        first = len(tournament.tables)
        tables = tuple(
            Pairing(self._tables.game_id(tournament_id, index), players)
            for index, players in enumerate(seating.tables, start=first)
        )
        round_ = None if tournament.is_arena else tournament.round + 1
        paired = TablesPaired(tables, round_, seating.byes)

        def decide(state: Tournament, now: datetime) -> Decided:
            if len(state.tables) != first:  # another replica has paired, and used those ids
                return progress.NOT_DUE
            return progress.decide_pairing(state, paired, now)

        await self._repository.record(tournament_id, decide)
