"""One mutation for each move of each game."""

from typing import Annotated, Any

import strawberry
from strawberry.tools import create_type
from strawberry.utils.str_converters import to_snake_case

from api.context import Info
from api.schema.common.descriptions import docstring_of
from api.schema.common.inputs import MoveInput
from api.schema.play.commands import INPUT, CommandResult, send
from api.schema.registry import GAMES


def _mutation(move_input: type[MoveInput]) -> Any:
    async def play(self: object, info: Info, input: MoveInput) -> CommandResult:
        return await send(info, input, input.to_move())

    play.__name__ = to_snake_case(move_input.__name__.removesuffix("Input"))
    play.__annotations__["input"] = Annotated[move_input, INPUT]
    return strawberry.field(play, description=docstring_of(move_input.to_move))


MOVE_MUTATIONS = [
    create_type(f"{game.kind} moves", [_mutation(move) for move in game.moves]) for game in GAMES
]
