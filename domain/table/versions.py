"""The versions of the rules that a table pins when it opens. See docs/rules-versions.md."""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from domain.descriptor import Game
from domain.table.events import Terms


class TableRules(Struct, frozen=True, kw_only=True):
    """What may differ from one version of the table's own rules to another."""

    max_rounds: int
    missed_turns_to_resign: int
    averages_ties: bool  # in ratings: see `projections.ratings.skill.after_game`

    def in_effect(self, terms: Terms) -> Self:
        """With version 1's value for whatever cannot matter at such a table."""
        # Between two players, both ways of rating a tie give the same numbers.
        can_matter = terms.rated and terms.max_players > 2
        return replace(self, averages_ties=self.averages_ties and can_matter)


TABLE_RULES = {
    1: TableRules(max_rounds=200, missed_turns_to_resign=3, averages_ties=False),
    2: TableRules(max_rounds=200, missed_turns_to_resign=3, averages_ties=True),
}


class Versions(NamedTuple):
    table: int = 1
    game: int = 1

    @classmethod
    def newest(cls, game: Game) -> Self:
        return cls(max(TABLE_RULES), max(game.rules))

    def needed_for(self, terms: Terms) -> Self:
        """Takes the table's oldest rules that play the same, so that more releases can serve it."""
        wanted = TABLE_RULES[self.table].in_effect(terms)
        alike = (number for number, each in TABLE_RULES.items() if each.in_effect(terms) == wanted)
        return self._replace(table=min(alike))
