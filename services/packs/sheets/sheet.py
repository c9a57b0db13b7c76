"""What comes of reading a file: its cards or its problems, and what was left out."""

from msgspec import Struct

from domain.mayage.pack import Card
from services.packs.sheets.remarks import Remark

OWN_KEY_PREFIX = "own-"


class SheetCard(Struct, frozen=True):
    row: int
    world: str | None  # None on every card of a sheet that names no world, and on no other
    card: Card


class Sheet(Struct, frozen=True):
    """Has cards or problems, never both and never neither."""

    cards: tuple[SheetCard, ...]
    problems: tuple[Remark, ...]
    warnings: tuple[Remark, ...] = ()


class Unreadable(Exception):
    """Ends the reading: nothing useful can be said of the rest of the file."""

    def __init__(self, *problems: Remark) -> None:
        super().__init__(*problems)
        self.problems = problems
