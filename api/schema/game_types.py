"""The enums, unions and inputs that have one part for each game in the registry."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

import strawberry

from api.schema.common.descriptions import described
from api.schema.common.enums import SHARED_PHASES
from api.schema.common.inputs import OptionsInput
from api.schema.common.merging import merged_enum
from api.schema.common.refusals import SHARED_REFUSALS
from api.schema.registry import GAMES
from domain.table.state import Table

GameKind: Any = merged_enum(
    "GameKind",
    "Which game a table plays.",
    ({game.kind: f"{game.title}, {game.summary}."} for game in GAMES),
)
RatingPool: Any = merged_enum(
    "RatingPool", "Games that count towards one rating.", (game.described_pools for game in GAMES)
)
Phase: Any = merged_enum(
    "Phase",
    "What a running game is waiting for.",
    (*(game.phases for game in GAMES), SHARED_PHASES),
)
RefusalCode: Any = merged_enum(
    "RefusalCode", "The kind of a refusal.", (SHARED_REFUSALS, *(game.refusals for game in GAMES))
)

GameRules: Any = Annotated[
    reduce(or_, (game.rules for game in GAMES)),
    strawberry.union("GameRules", description="The options that a table chose."),
]
GameState: Any = Annotated[
    reduce(or_, (game.state for game in GAMES)),
    strawberry.union("GameState", description="A game's board."),
]


def _rules_input() -> Any:
    fields = {game.kind.lower(): game for game in GAMES}
    namespace = {name: described(f"{game.title}.") for name, game in fields.items()}
    types = {name: strawberry.Maybe[game.rules_input] for name, game in fields.items()}  # type: ignore[misc, name-defined]
    return strawberry.input(
        type("RulesInput", (), namespace | {"__annotations__": types}),
        one_of=True,
        description="The game to play. Give exactly one field.",
    )


RulesInput: Any = _rules_input()

_BY_KIND = {game.kind: game for game in GAMES}


def chosen_rules(rules: RulesInput) -> OptionsInput:
    """The one field that was given."""
    chosen: OptionsInput = next(given.value for given in vars(rules).values() if given)
    return chosen


def present_rules(table: Table) -> GameRules:
    return _BY_KIND[table.options.kind].rules.of(table)


def present_state(table: Table) -> GameState:
    return _BY_KIND[table.options.kind].state.of(table)
