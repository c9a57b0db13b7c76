"""What all commands share: how one is sent, and its answer."""

from typing import Annotated

import strawberry
from msgspec.structs import replace

from api.context import Info
from api.schema.common.descriptions import argument
from api.schema.common.guards import signed_in
from api.schema.common.inputs import CommandInput
from api.schema.common.refusals import Refusal
from api.schema.play.game import GameUpdate
from domain import refusals
from domain.actors import Person, PlayerId
from domain.table.commands import Command, Join
from domain.table.state import Table
from services.play.commands import CommandRequest
from services.play.views import GameView, Update
from services.runtime import rate_limits
from services.streams.committer import Committed

INPUT = argument("The command.")

CommandResult = Annotated[
    GameUpdate | Refusal, strawberry.union("CommandResult", description="The answer to a command.")
]


async def send(
    info: Info, input: CommandInput, command: Command, invite_code: str | None = None
) -> CommandResult:
    async def execute(player: PlayerId) -> Update | refusals.Refusal:
        is_invited = await info.context.is_invited(input.game_id, invite_code)
        sent = command
        if isinstance(command, Join):
            sent = replace(command, is_program=await info.context.is_bot())
        request = CommandRequest(
            player,
            input.game_id,
            sent,
            input.command_id,
            input.expected_version,
            invite_code,
            is_invited,
        )
        outcome = await info.context.services.play.commands.execute(request)
        if isinstance(outcome, Committed) and isinstance(outcome.commit.actor, Person):
            player = outcome.commit.actor.player  # a lesson's other teachers act as its host
        return seen_by(player, outcome)

    return present(await signed_in(info, rate_limits.COMMANDS, execute))


def seen_by(
    player: PlayerId, outcome: Committed[Table] | refusals.Refusal
) -> Update | refusals.Refusal:
    if not isinstance(outcome, Committed):
        return outcome
    commit = outcome.commit
    return Update(commit.previous_version, GameView(outcome.history, player, commit.version))


def present(outcome: Update | refusals.Refusal) -> CommandResult:
    return GameUpdate(update=outcome) if isinstance(outcome, Update) else Refusal.of(outcome)
