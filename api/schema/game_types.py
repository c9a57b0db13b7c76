"""The games that the schema knows, and the unions that hold their types."""

from enum import Enum
from typing import Annotated

import strawberry
from strawberry import enum_value

import api.schema.labyrinth.events  # declares its event types
import api.schema.mayage.events  # noqa: F401
from api.schema.common.descriptions import described
from api.schema.labyrinth.options import LabyrinthRules, LabyrinthRulesInput
from api.schema.labyrinth.state import LabyrinthState
from api.schema.mayage.options import MayageRules, MayageRulesInput
from api.schema.mayage.state import MayageState
from domain.table.state import Table


@strawberry.enum(description="Which game a table plays.")
class GameKind(Enum):
    LABYRINTH = enum_value("LABYRINTH", description="Junior Labyrinth, a sliding maze.")
    MAYAGE = enum_value("MAYAGE", description="Mayage, a dice and quiz game.")


GameRules = Annotated[
    LabyrinthRules | MayageRules,
    strawberry.union("GameRules", description="The options that a table chose."),
]
GameState = Annotated[
    LabyrinthState | MayageState, strawberry.union("GameState", description="A game's board.")
]

_TYPES: dict[str, tuple[type[GameRules], type[GameState]]] = {
    "LABYRINTH": (LabyrinthRules, LabyrinthState),
    "MAYAGE": (MayageRules, MayageState),
}


@strawberry.input(one_of=True, description="The game to play. Give exactly one field.")
class RulesInput:
    labyrinth: strawberry.Maybe[LabyrinthRulesInput] = described("Junior Labyrinth.")
    mayage: strawberry.Maybe[MayageRulesInput] = described("Mayage.")

    @property
    def chosen(self) -> LabyrinthRulesInput | MayageRulesInput:
        given = self.labyrinth or self.mayage
        assert given is not None
        return given.value


def present_rules(table: Table) -> GameRules:
    return _TYPES[table.options.kind][0].of(table)


def present_state(table: Table) -> GameState:
    return _TYPES[table.options.kind][1].of(table)
