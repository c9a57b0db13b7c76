"""What players ask of games. The checks that need no rules come first, in the order of rule T7."""

import asyncio
from collections.abc import Awaitable, Callable

from msgspec import Struct

from domain.actors import PlayerId
from domain.game import Event, TypedMove
from domain.refusals import Refusal, RefusalCode
from domain.table.commands import AddBot, Command, Join, Start
from domain.table.decide import decide
from domain.table.events import GameStarted
from domain.table.length import check_length
from domain.table.state import Table
from domain.table.view import Viewpoint
from projections.commits import Commit
from projections.history import History
from services.play.admission import Admission
from services.play.lost_seats import closed_to
from services.play.materials import Materials
from services.play.organizers import Organizers
from services.runtime.errors import NO_SUCH_GAME
from services.runtime.ids import is_id
from services.streams.committer import Committed, Committer, Decision
from services.streams.receipts import ID_REUSED, check_command_id, decision_by, receipt_for

_MAY_START = (Start, Join, AddBot)  # a rematch starts when its last seat is taken


class CommandRequest(Struct, frozen=True):
    player: PlayerId
    game_id: str
    command: Command
    command_id: str | None = None
    expected_version: int | None = None
    invite_code: str | None = None
    is_invited: bool = False  # the code is this game's


class Commands:
    def __init__(
        self,
        committer: Committer[Table],
        materials: Materials,
        admission: Admission,
        organizers: Organizers,
    ) -> None:
        self._committer = committer
        self._materials = materials
        self._admission = admission
        self._organizers = organizers
        self._start_listeners: list[Callable[[Table], Awaitable[None]]] = []

    def on_start(self, listener: Callable[[Table], Awaitable[None]]) -> None:
        """It runs before the command that starts a game is answered, and again for a retry."""
        self._start_listeners.append(listener)

    async def execute(self, request: CommandRequest) -> Committed[Table] | Refusal:
        if not is_id(request.game_id):
            return NO_SUCH_GAME
        if isinstance(request.command, _MAY_START):
            return await asyncio.shield(self._commit_and_tell(request))  # even if the caller goes
        return await self._commit(request)

    def _commit(self, request: CommandRequest) -> Awaitable[Committed[Table] | Refusal]:
        return self._committer.commit(
            request.game_id, lambda history: self._decide(history, request)
        )

    async def _commit_and_tell(self, request: CommandRequest) -> Committed[Table] | Refusal:
        outcome = await self._commit(request)
        if isinstance(outcome, Committed) and _has_started_its_game(outcome):
            for listener in self._start_listeners:
                await listener(outcome.history.state)
        return outcome

    async def _decide(
        self, history: History[Table], request: CommandRequest
    ) -> Decision | Commit | Refusal:
        player, command = request.player, request.command
        if not history.steps:
            return NO_SUCH_GAME
        table = history.state
        material = await self._materials.pinned_by(table)
        receipt = receipt_for(player, request.command_id, command)
        earlier = history.commit_with(receipt)
        # This holds even for a player who has since left a private game.
        if (
            earlier
            and earlier.receipt == receipt
            and _says_the_same(history, request, earlier, material)
        ):
            return earlier
        if not (request.is_invited or self._organizers.is_open_to(table, player)):
            access = await self._organizers.access(table, player, is_invited=False)
            if access.player is None or not access.opens(table):
                return closed_to(history, player)
            player = access.player
        if refusal := ID_REUSED if earlier else _check_envelope(request, table):
            return refusal
        if isinstance(command, Join) and (
            barred := await self._admission.check_join(player, table)
        ):
            return barred
        events = decide(table, command, player, material)
        if isinstance(events, Refusal):
            return events
        if refusal := check_length(table, command) or self._check_start(table, command, events):
            return refusal
        joins_as_program = isinstance(command, Join) and command.is_program
        is_program = any(seat.is_program for seat in table.seats if seat.player == player)
        return decision_by(
            player, command, events, receipt, is_program=is_program or joins_as_program
        )

    def _check_start(self, table: Table, command: Command, events: list[Event]) -> Refusal | None:
        if isinstance(command, _MAY_START) and any(isinstance(it, GameStarted) for it in events):
            return self._admission.check_site(table.terms.visibility)
        return None


def _has_started_its_game(outcome: Committed[Table]) -> bool:
    """And that game goes on: a retry may come much later."""
    history, commit, _ = outcome
    has_started = any(isinstance(event, GameStarted) for event in commit.events)
    return has_started and bool(history.steps) and not history.state.has_ended


def _says_the_same(
    history: History[Table], request: CommandRequest, earlier: Commit, material: object
) -> bool:
    """Typed text is not in the request's hash, so it is known by what its sender saw of its effect.

    The verdict must play no part, or sending a command again would test guesses.
    """
    if not isinstance(request.command, TypedMove):
        return True
    before = history.step_holding(earlier.previous_version).state
    again = decide(before, request.command, request.player, material)
    seen = Viewpoint(before, request.player).event
    return not isinstance(again, Refusal) and seen(again[0]) == seen(earlier.events[0])


def _check_envelope(request: CommandRequest, table: Table) -> Refusal | None:
    if refusal := check_command_id(request.command_id):
        return refusal
    if request.expected_version not in (None, table.version):
        return Refusal(
            RefusalCode.VERSION_CONFLICT,
            "GAME_MOVED_ON",
            f"The game is at version {table.version}, not {request.expected_version}."
            " Read it again, then decide.",
        )
    if request.invite_code is not None and "\0" in request.invite_code:
        return Refusal.invalid(
            "INVALID_INVITE_CODE", "Give inviteCode as letters and digits, or leave it out."
        )
    return None
