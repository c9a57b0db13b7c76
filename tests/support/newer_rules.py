"""`python -m tests.support.newer_rules` is `tablee` as a later release with other rules might be.

Version 2 of Labyrinth ends at the second token, and the next version of the table's rules after
100 rounds. There is a new option, `classic`. The schema is today's, so a client asks for it as a
theme.
"""

import dataclasses
import sys

from msgspec.structs import asdict, replace

from domain import labyrinth
from domain.table.versions import TABLE_RULES

COMMAND = (sys.executable, "-m", "tests.support.newer_rules")
CLASSIC = {"labyrinth": {"theme": "classic"}}


def _evolve(maze, event):
    maze = labyrinth.RULES.evolve(maze, event)
    found = sum(len(pawn.found) for pawn in maze.pawns.values())
    return replace(maze, over=True) if found == 2 else maze


LABYRINTH_2 = dataclasses.replace(labyrinth.RULES, evolve=_evolve)
NEXT_TABLE = max(TABLE_RULES) + 1
NEXT_TABLE_RULES = replace(TABLE_RULES[NEXT_TABLE - 1], max_rounds=100)


def _install():
    today = labyrinth.GAME.options

    class LabyrinthOptions(today, frozen=True, tag="LABYRINTH", omit_defaults=True):
        classic: bool = False

        @classmethod
        def chosen(cls, *, theme=None, **others):
            is_classic = theme == "classic"
            usual = today.chosen(theme=None if is_classic else theme, **others)
            return cls(**asdict(usual), classic=is_classic)

    public = dict(labyrinth.GAME.public)
    public[LabyrinthOptions] = (*public.pop(today), "classic")
    labyrinth.options.LabyrinthOptions = LabyrinthOptions
    labyrinth.GAME = dataclasses.replace(
        labyrinth.GAME,
        options=LabyrinthOptions,
        public=public,
        rules={1: labyrinth.RULES, 2: LABYRINTH_2},
    )
    TABLE_RULES[NEXT_TABLE] = NEXT_TABLE_RULES


if __name__ == "__main__":
    _install()

    from api.cli import main

    main()
