"""The commands of a tournament's host and entrants."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, resolver
from api.schema.common.enums import BotLevel
from api.schema.common.guards import signed_in
from api.schema.common.refusals import Refusal
from api.schema.tournaments.inputs import CreateTournamentInput
from api.schema.tournaments.queries import INVITE_CODE, TOURNAMENT
from api.schema.tournaments.tournament import Tournament
from domain import refusals
from domain.actors import PlayerId
from domain.tournament.commands import (
    AddBot,
    Command,
    End,
    Join,
    Leave,
    Remove,
    Start,
    StopRepeating,
)
from services.runtime.rate_limits import COMMANDS, NEW_TABLES, RateLimit
from services.tournaments.commands import Request
from services.tournaments.snapshots import Snapshot
from services.tournaments.views import TournamentView

TournamentResult = Annotated[
    Tournament | Refusal,
    strawberry.union("TournamentResult", description="The answer to a tournament's command."),
]
Id = Annotated[strawberry.ID, TOURNAMENT]
Outcome = Snapshot | refusals.Refusal

_NICKNAME = argument("In a private tournament: up to 20 characters, which only its members see.")
_COMMAND_ID = argument("Sent again with it, the command adds no second bot.")


@strawberry.type
class TournamentMutations:
    @resolver
    async def create_tournament(
        self, info: Info, input: Annotated[CreateTournamentInput, argument("Its options.")]
    ) -> TournamentResult:
        """Needs a login. The viewer is its host, and is not entered."""

        async def create(host: PlayerId) -> Outcome:
            command, creation = input.to_command(), info.context.services.tournaments.creation
            if isinstance(command, refusals.Refusal):
                return command
            return await creation.create(host, command, input.command_id, input.language)

        return await _answer(info, NEW_TABLES, create)

    @resolver
    async def join_tournament(
        self,
        info: Info,
        tournament_id: Id,
        invite_code: Annotated[str | None, INVITE_CODE] = None,
        nickname: Annotated[str | None, _NICKNAME] = None,
    ) -> TournamentResult:
        """Enters, or comes back after stepping out. Entering twice changes nothing."""
        context = info.context

        async def join(player: PlayerId) -> Outcome:
            request = Request(
                player,
                tournament_id,
                Join(),
                is_invited=await context.is_invited(tournament_id, invite_code),
                is_program=await context.is_bot(),
                nickname=nickname,
            )
            return await context.services.tournaments.commands.execute(request)

        return await _answer(info, COMMANDS, join)

    @resolver
    async def leave_tournament(self, info: Info, tournament_id: Id) -> TournamentResult:
        """Steps out, keeping any points. A running game goes on, unless `leaveGame` resigns it."""
        return await _send(info, tournament_id, Leave())

    @resolver
    async def start_tournament(self, info: Info, tournament_id: Id) -> TournamentResult:
        """Host only. With fewer than two entrants, this cancels it."""
        return await _send(info, tournament_id, Start())

    @resolver
    async def end_tournament(self, info: Info, tournament_id: Id) -> TournamentResult:
        """Host only. Its running games end as they stand, and count. Before the start, this cancels
        it and stops its series.
        """
        return await _send(info, tournament_id, End())

    @resolver
    async def add_tournament_bot(
        self,
        info: Info,
        tournament_id: Id,
        level: Annotated[BotLevel, argument("How well it plays.")] = BotLevel.MEDIUM,
        command_id: Annotated[strawberry.ID | None, _COMMAND_ID] = None,
    ) -> TournamentResult:
        """Host only, in a tournament for bots. It takes four of the server's bots of each level."""
        return await _send(info, tournament_id, AddBot(level), command_id)

    @resolver
    async def remove_entrant(
        self, info: Info, tournament_id: Id, player_id: Annotated[strawberry.ID, argument("Who.")]
    ) -> TournamentResult:
        """Host only. Their seat is resigned, their results stand, and they cannot come back."""
        return await _send(info, tournament_id, Remove(PlayerId(player_id)))

    @resolver
    async def end_tournament_game(
        self, info: Info, tournament_id: Id, game_id: Annotated[strawberry.ID, argument("Which.")]
    ) -> TournamentResult:
        """Host only. The game is ranked as it stands, counts for points, and moves no rating."""
        commands = info.context.services.tournaments.commands
        return await _answer(
            info, COMMANDS, lambda player: commands.end_game(player, tournament_id, game_id)
        )

    @resolver
    async def stop_repeating_tournament(self, info: Info, tournament_id: Id) -> TournamentResult:
        """Host only, on any of a series. The one that is open stays, and is the last."""
        return await _send(info, tournament_id, StopRepeating())


async def _send(
    info: Info, tournament_id: str, command: Command, command_id: str | None = None
) -> TournamentResult:
    async def send(player: PlayerId) -> Outcome:
        is_program = await info.context.is_bot()
        request = Request(player, tournament_id, command, command_id, is_program=is_program)
        return await info.context.services.tournaments.commands.execute(request)

    return await _answer(info, COMMANDS, send)


async def _answer(
    info: Info, limit: RateLimit, run: Callable[[PlayerId], Awaitable[Outcome]]
) -> TournamentResult:
    async def seen_by(player: PlayerId) -> Tournament | refusals.Refusal:
        outcome = await run(player)
        if isinstance(outcome, refusals.Refusal):
            return outcome
        return Tournament.of(TournamentView(outcome, player))

    answer = await signed_in(info, limit, seen_by)
    return Refusal.of(answer) if isinstance(answer, refusals.Refusal) else answer
