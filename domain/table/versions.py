"""The versions of the rules that a table pins when it opens. See docs/rules-versions.md."""

from typing import NamedTuple, Self

from msgspec import Struct

from domain.descriptor import Game


class TableRules(Struct, frozen=True, kw_only=True):
    """What may differ from one version of the table's own rules to another."""

    max_rounds: int
    missed_turns_to_resign: int


TABLE_RULES = {1: TableRules(max_rounds=200, missed_turns_to_resign=3)}


class Versions(NamedTuple):
    table: int = 1
    game: int = 1

    @classmethod
    def newest(cls, game: Game) -> Self:
        return cls(max(TABLE_RULES), max(game.rules))
