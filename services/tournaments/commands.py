"""Carries out what entrants and hosts ask of a tournament."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.actors import Bot, Person, PlayerId
from domain.aggregate import Decided
from domain.colors import CLOCKWISE
from domain.refusals import Refusal
from domain.table import commands as table_commands
from domain.table.events import Visibility
from domain.table.outcome import ran_out_of_time
from domain.table.seating import check_seat_details
from domain.tournament.commands import (
    HOST_ONLY,
    AddBot,
    Command,
    End,
    Join,
    Remove,
    Start,
    StopRepeating,
    decide,
)
from domain.tournament.state import Tournament
from infra.stores.entrants import EntrantStore
from infra.stores.tournaments import TournamentStore
from projections.commits import Commit
from projections.history import History
from services.moderation.actions import known_refusal
from services.play.commands import CommandRequest
from services.play.wiring import PlayServices
from services.runtime.errors import NO_SUCH_GAME
from services.runtime.ids import is_id
from services.runtime.wiring import RuntimeServices
from services.streams.committer import OUTCOME_UNKNOWN, Decision
from services.streams.receipts import ID_REUSED, check_command_id, receipt_for
from services.tournaments.creation import TournamentCreation
from services.tournaments.manager import ProcessManager
from services.tournaments.presence import AFTER_REQUEST
from services.tournaments.repository import NO_SUCH_TOURNAMENT, TournamentRepository, decision_on
from services.tournaments.snapshots import Snapshot
from services.tournaments.tables import TournamentTables
from services.tournaments.workers import Workers


class Request(NamedTuple):
    player: PlayerId
    tournament_id: str
    command: Command
    command_id: str | None = None
    is_invited: bool = False
    is_program: bool = False
    nickname: str | None = None  # with `Join`


class TournamentCommands:
    def __init__(
        self,
        repository: TournamentRepository,
        creation: TournamentCreation,
        tables: TournamentTables,
        manager: ProcessManager,
        workers: Workers,
        runtime: RuntimeServices,
        play: PlayServices,
    ) -> None:
        self._repository = repository
        self._creation = creation
        self._tables = tables
        self._manager = manager
        self._workers = workers
        self._play = play
        self._clock = runtime.clock
        self._store = TournamentStore(runtime.database)
        self._entrants = EntrantStore(runtime.database)

    async def execute(self, request: Request) -> Snapshot | Refusal:
        if not is_id(request.tournament_id):
            return NO_SUCH_TOURNAMENT
        if isinstance(request.command, Start):
            await self._drop_gone(request)
        outcome = await self._commit(request)
        if isinstance(outcome, Refusal):
            return outcome
        match request.command:
            case Start() | End():
                await self._workers.settle(outcome.id)
            case Remove(player):
                await self._send_away(outcome, player)
            case StopRepeating():
                if refusal := await self._stop_series(request):
                    return refusal
            case _:
                return outcome
        return await self._repository.read(outcome.id) or NO_SUCH_TOURNAMENT

    async def end_game(
        self, player: PlayerId, tournament_id: str, game_id: str
    ) -> Snapshot | Refusal:
        snapshot = await self._repository.read(tournament_id)
        if snapshot is None or not self._repository.is_open_to(snapshot, player):
            return NO_SUCH_TOURNAMENT
        if player != snapshot.state.host:
            return HOST_ONLY
        tables = [table for table in snapshot.state.tables if table.game_id == game_id]
        if refusal := await self._tables.end(tournament_id, tables) if tables else NO_SUCH_GAME:
            return refusal
        return await self._repository.read(tournament_id) or NO_SUCH_TOURNAMENT

    async def _commit(self, request: Request) -> Snapshot | Refusal:
        if refusal := check_command_id(request.command_id):
            return refusal
        player, command = request.player, request.command
        receipt = receipt_for(player, request.command_id, command)
        actor = Bot(player, level=None) if request.is_program else Person(player)

        async def decider(history: History[Tournament]) -> Decision | Commit | Refusal:
            snapshot = self._repository.snapshot(history) if history.steps else None
            if snapshot is None or not (
                request.is_invited or self._repository.is_open_to(snapshot, player)
            ):
                return NO_SUCH_TOURNAMENT
            if earlier := history.commit_with(receipt):
                return earlier if earlier.receipt == receipt else ID_REUSED
            if isinstance(command, Join):
                events = await self._decide_join(snapshot, request)
            else:
                events = decide(snapshot.state, command, player)
            decision = decision_on(history, actor, events, self._clock.now())
            if not isinstance(decision, Decision):
                return decision
            return await self._check_capacity(request) or replace(decision, receipt=receipt)

        outcome = await self._repository.commit(request.tournament_id, decider)
        return (
            outcome if isinstance(outcome, Refusal) else self._repository.snapshot(outcome.history)
        )

    async def _check_capacity(self, request: Request) -> Refusal | None:
        match request.command:
            case Start():
                return self._play.site.check_new_game()
            case AddBot():
                return await self._creation.check_room_for_bots(
                    request.player, request.tournament_id
                )
        return None

    async def _decide_join(self, snapshot: Snapshot, request: Request) -> Decided:
        player, seat = request.player, table_commands.Join(nickname=request.nickname)
        join = Join(request.is_program, await self._has_lost_seat(snapshot, player))
        events = decide(snapshot.state, join, player)
        if isinstance(events, Refusal):
            return events
        if refusal := check_seat_details(seat, snapshot.state.setup.terms):
            return refusal
        if events:
            if refusal := await self._creation.check_room(player, snapshot.id):
                return refusal
            is_public = snapshot.state.setup.terms.visibility is Visibility.PUBLIC
            if is_public and (refusal := await self._play.admission.check_public_play(player)):
                return refusal
            # First, so that no entrant is missing from the directory.
            until = self._clock.now() + AFTER_REQUEST
            await self._entrants.add(snapshot.id, player, seat.typed_text, until)
        return events

    async def _has_lost_seat(self, snapshot: Snapshot, player: PlayerId) -> bool:
        entrant = snapshot.entrants.get(player)
        if entrant is None or entrant.table is None:
            return False
        table = snapshot.state.tables[entrant.table]
        color = CLOCKWISE[table.entrants.index(entrant.index)]
        games = await self._play.games.tables([table.game_id])
        return any(ran_out_of_time(game, color) for game in games)

    async def _drop_gone(self, request: Request) -> None:
        """Those who are banned do not count towards the two that a start needs."""
        snapshot = await self._repository.read(request.tournament_id)
        if snapshot and snapshot.state.host == request.player:
            await self._manager.drop_gone(snapshot.id, snapshot.state.still_in)

    async def _send_away(self, snapshot: Snapshot, player: PlayerId) -> None:
        """Their seat is resigned, and the others play on. One of the server's bots plays on too."""
        await self._entrants.remove_nickname(snapshot.id, player)
        entrant = snapshot.entrants[player]
        if entrant.table is not None and not entrant.bot_level:
            await self._workers.settle(snapshot.id)  # their table may not be open yet
            game_id = snapshot.state.tables[entrant.table].game_id
            leave = CommandRequest(player, game_id, table_commands.Leave())
            known_refusal(await self._play.commands.execute(leave))

    async def _stop_series(self, request: Request) -> Refusal | None:
        """Only the one that has not started can stop it, and that one may be about to open."""
        latest = await self._store.latest_of_series(request.tournament_id)
        await self._workers.settle(latest)
        latest = await self._store.latest_of_series(latest)
        outcome = await self._commit(request._replace(tournament_id=latest))
        if isinstance(outcome, Refusal):
            return outcome
        return OUTCOME_UNKNOWN if outcome.state.repeats else None
