"""The commands that all games share."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.enums import BotLevel, Color, Visibility
from api.schema.common.guards import signed_in
from api.schema.common.inputs import COMMAND_ID, CommandInput
from api.schema.game_types import RulesInput, chosen_rules
from api.schema.play.commands import INPUT, CommandResult, present, seen_by, send
from domain.actors import PlayerId
from domain.refusals import Refusal
from domain.table.commands import AddBot, Create, End, Join, Leave, Pause, Remove, Resume, Start
from services.play.views import Update
from services.runtime.rate_limits import NEW_TABLES

_COLOR = "The seat to take. Null takes the first that is free."
_ENTROPY = "Up to 64 hex digits of the player's own randomness, mixed into every draw."
_NICKNAME = "In a private game: a name for the seat, of up to 20 characters, that members see."


@strawberry.input(description="A new table.")
class CreateGameInput:
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)
    rules: RulesInput = described("The game, and its options.")
    max_players: int = described("2 to 4.", default=4)
    visibility: Visibility = described("Who may see it.", default=Visibility.PUBLIC)
    rated: bool = described("For public games only.", default=False)
    turn_seconds: int | None = described(
        "The time for one turn or one card, up to a day. 0 is no clock, in private games only."
        " Null is 60 if public, else 0.",
        default=None,
    )
    bot_takeover: BotLevel | None = described(
        "In an unrated game: a bot of this level plays on for somebody who leaves.", default=None
    )
    allow_bots: bool = described(
        "In an unrated game: lets third parties' bots join. Always so at a bot's own table.",
        default=False,
    )
    sit: bool = described("False leaves the host without a seat.", default=True)
    color: Color | None = described(_COLOR, default=None)
    entropy: str | None = described(_ENTROPY, default=None)
    nickname: str | None = described(_NICKNAME, default=None)
    seed: str | None = described(
        "64 hex digits, in a private game only. The same seed and moves give the same game, which"
        " ignores `entropy`, and counts in no statistic or record.",
        default=None,
    )

    def to_command(self, *, is_program: bool) -> Create:
        rules = chosen_rules(self.rules)
        return Create(
            options=rules.to_options(),
            material_id=rules.material_id,
            max_players=self.max_players,
            visibility=self.visibility,
            rated=self.rated,
            turn_seconds=self.turn_seconds,
            takeover=self.bot_takeover,
            allows_programs=self.allow_bots,
            sit=self.sit,
            seed=self.seed,
            seat=Join(self.color, self.entropy, nickname=self.nickname, is_program=is_program),
        )


@strawberry.input(description="A request for a seat.")
class JoinGameInput(CommandInput):
    color: Color | None = described(_COLOR, default=None)
    invite_code: str | None = described("Needed to enter a private game.", default=None)
    entropy: str | None = described(_ENTROPY, default=None)
    nickname: str | None = described(_NICKNAME, default=None)
    extra_seat: bool = described(
        "In a private game, gives another seat to a viewer who has one.", default=False
    )


@strawberry.input(description="The start of a game.")
class StartGameInput(CommandInput):
    first_color: Color | None = described(
        "Who plays first, in an unrated game whose rules let the host choose. Null draws it.",
        default=None,
    )


@strawberry.input(description="A departure from the table.")
class LeaveGameInput(CommandInput):
    color: Color | None = described("The seat to leave. Null is all the viewer's.", default=None)


@strawberry.input(description="A seat for one of the server's bots.")
class AddBotInput(CommandInput):
    level: BotLevel = described("How well it plays.", default=BotLevel.MEDIUM)
    color: Color | None = described(_COLOR, default=None)


@strawberry.input(description="The removal of a player or a bot.")
class RemovePlayerInput(CommandInput):
    color: Color = described("One of their seats. They lose all, and cannot come back.")


@strawberry.input(description="A host's command to a running private game.")
class HostGameInput(CommandInput):
    pass


@strawberry.type
class TableMutations:
    @resolver
    async def create_game(
        self, info: Info, input: Annotated[CreateGameInput, INPUT]
    ) -> CommandResult:
        """Opens a table, with the viewer as its host."""

        async def create(host: PlayerId) -> Update | Refusal:
            command = input.to_command(is_program=await info.context.is_bot())
            creation = info.context.services.lobby.creation
            return seen_by(host, await creation.create(host, command, input.command_id))

        return present(await signed_in(info, NEW_TABLES, create))

    @resolver
    async def join_game(self, info: Info, input: Annotated[JoinGameInput, INPUT]) -> CommandResult:
        """Takes a seat, before the start."""
        command = Join(input.color, input.entropy, input.extra_seat, input.nickname)
        return await send(info, input, command, input.invite_code)

    @resolver
    async def start_game(
        self, info: Info, input: Annotated[StartGameInput, INPUT]
    ) -> CommandResult:
        """Host only. Needs two seats taken."""
        return await send(info, input, Start(input.first_color))

    @resolver
    async def leave_game(
        self, info: Info, input: Annotated[LeaveGameInput, INPUT]
    ) -> CommandResult:
        """Frees the seat before the start; resigns after it."""
        return await send(info, input, Leave(input.color))

    @resolver
    async def add_bot(self, info: Info, input: Annotated[AddBotInput, INPUT]) -> CommandResult:
        """Host only, before the start of an unrated game."""
        return await send(info, input, AddBot(input.level, input.color))

    @resolver
    async def remove_player(
        self, info: Info, input: Annotated[RemovePlayerInput, INPUT]
    ) -> CommandResult:
        """Host only, before the start."""
        return await send(info, input, Remove(input.color))

    @resolver
    async def pause_game(self, info: Info, input: Annotated[HostGameInput, INPUT]) -> CommandResult:
        """The host of a private game stops play and the clock."""
        return await send(info, input, Pause())

    @resolver
    async def resume_game(
        self, info: Info, input: Annotated[HostGameInput, INPUT]
    ) -> CommandResult:
        """The host lets a paused game go on, with a fresh clock."""
        return await send(info, input, Resume())

    @resolver
    async def end_game(self, info: Info, input: Annotated[HostGameInput, INPUT]) -> CommandResult:
        """The host of a private game finishes it now, ranked as it stands."""
        return await send(info, input, End())

    @resolver
    async def rematch(
        self, info: Info, game_id: Annotated[strawberry.ID, argument("A finished game.")]
    ) -> CommandResult:
        """Takes the viewer's old seats at a new table with the same options, and answers with that
        game. It starts by itself once all have asked. Asking again is harmless, and opens
        another table if all have left the last. A person loses the seat if another game of theirs
        starts first.
        """
        rematches = info.context.services.lobby.rematches
        return present(
            await signed_in(info, NEW_TABLES, lambda player: rematches.ask(player, game_id))
        )
