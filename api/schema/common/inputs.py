"""The inputs and arguments that the table and the games share."""

from abc import ABC, abstractmethod

import strawberry

from api.schema.common.descriptions import argument, described
from domain.game import Move, Options

INVITE_CODE = argument("Opens a private game to a viewer who is no member.")
COMMAND_ID = (
    "Up to 128 characters of the client's choosing, scoped to a player and a game. Sent again with"
    " it, an accepted command is applied once and gets its first answer."
)


@strawberry.input
class CommandInput:
    game_id: strawberry.ID = described("The game.")
    command_id: strawberry.ID | None = described(COMMAND_ID, default=None)
    expected_version: int | None = described(
        "The command is refused unless the game is at this version.", default=None
    )


class MoveInput(CommandInput, ABC):
    """The input of one of a game's moves, from which its mutation is generated."""

    @abstractmethod
    def to_move(self) -> Move:
        """An override's docstring is the mutation's description."""


class OptionsInput(ABC):
    """A game's field of `RulesInput`."""

    @abstractmethod
    def to_options(self) -> Options: ...

    @property
    def material_id(self) -> str | None:
        """Which material to play with, for a game that needs some."""
        return None
