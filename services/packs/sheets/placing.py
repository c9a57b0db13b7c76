"""Gives each row its world, also where the cell is blank.

Merged cells and headings name a world once, above its cards, so a blank continues such a world.
In a sheet that types the same world on row after row, a blank is more likely an oversight.
"""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from domain.mayage.pack import UMBRELLA, WORLD_KEYS
from services.packs.sheets.messages import rows as say
from services.packs.sheets.remarks import Remark, listed
from services.packs.sheets.worlds import DECK_KEYS, deck_named


class WorldCell(Struct, frozen=True):
    row: int
    name: str  # may be empty
    alone: bool  # nothing else is on the row


def place(cells: Sequence[WorldCell]) -> tuple[dict[int, str], list[Remark]]:
    """The world of each card's row. There is none if the sheet names none."""
    if not any(cell.name for cell in cells):
        return {}, []
    worlds: dict[int, str] = {}
    problems: list[Remark] = []
    continues = not any(_is_retyped(above, below) for above, below in pairwise(cells))
    current = ""
    for cell in cells:
        current = cell.name or (current if continues else "")
        if cell.alone:
            continue
        if current:
            worlds[cell.row] = current
        else:
            problems.append(say.NO_WORLD.at(cell.row))
    return worlds, [*problems, *_strays(cells, worlds), *surplus_worlds(worlds)]


def _is_retyped(above: WorldCell, below: WorldCell) -> bool:
    named = all(cell.name and not cell.alone for cell in (above, below))
    return named and deck_named(above.name) == deck_named(below.name)


def _strays(cells: Sequence[WorldCell], worlds: dict[int, str]) -> list[Remark]:
    """What stands alone and names no deck may be a card that was typed in the wrong column."""
    decks = {*DECK_KEYS, *map(deck_named, set(worlds.values()))}
    return [
        say.ONLY_A_WORLD.at(cell.row, world=cell.name)
        for cell in cells
        if cell.alone and deck_named(cell.name) not in decks
    ]


def surplus_worlds(worlds: dict[int, str]) -> list[Remark]:
    first_rows: dict[str, int] = {}
    for row, name in worlds.items():
        first_rows.setdefault(deck_named(name), row)
    first_rows.pop(UMBRELLA, None)
    rows = list(first_rows.values())
    seven = [worlds[row] for row in rows[: len(WORLD_KEYS)]]
    return [
        say.TOO_MANY_WORLDS.at(row, world=worlds[row], seven=listed(seven))
        for row in rows[len(WORLD_KEYS) :]
    ]
