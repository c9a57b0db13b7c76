"""A tournament as one person may see it. The API is given nothing else of a tournament."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from domain.actors import PlayerId
from domain.refusals import Refusal
from domain.tournament.seating import MAX_TABLES
from domain.tournament.state import Attendance, Entrant, PairedTable
from services.runtime.errors import Refused, require_between
from services.tournaments.snapshots import Snapshot

T = TypeVar("T")

MAX_PER_PAGE = 100

_CURSOR = re.compile("t[0-9a-f]{1,6}")


class Page(NamedTuple, Generic[T]):
    items: dict[str, T]  # by cursor
    has_more: bool


class TournamentView:
    __slots__ = ("_is_shared", "_player", "is_member", "is_personal", "snapshot")

    def __init__(
        self, snapshot: Snapshot, player: PlayerId | None, *, is_shared: bool = False
    ) -> None:
        """A shared view is for a subscription, whose answer may be given to other viewers."""
        self.snapshot = snapshot
        self._player = player
        self._is_shared = is_shared
        # In a public one, a member sees no more than anybody.
        self.is_member = not snapshot.state.is_public and snapshot.has_member(player)
        self.is_personal = False  # until something that depends on the viewer has been read

    @property
    def share_key(self) -> Hashable:
        return (self.snapshot.position, self.is_member)

    @property
    def identity(self) -> Hashable:
        """Who a stranger is plays no part."""
        player = self._player
        is_known = player == self.snapshot.state.host or player in self.snapshot.entrants
        return (self.snapshot.position, player if is_known else None)

    @property
    def player(self) -> PlayerId | None:
        self.is_personal = True
        return self._player

    @property
    def own_entrant(self) -> Entrant | None:
        entrant = self.snapshot.entrants.get(self.player)
        return entrant if entrant and entrant.attendance is not Attendance.WITHDRAWN else None

    @property
    def sees_games(self) -> bool:
        return self.is_member or self.snapshot.state.is_public

    @property
    def viewer_of_games(self) -> PlayerId | None:
        return None if self._is_shared else self._player

    def standings(self, first: int, after: str | None) -> Page[Entrant]:
        players = list(self.snapshot.standings)
        return _page(
            range(len(players)), first, after, lambda at: self.snapshot.entrants[players[at]]
        )

    def tables(self, first: int, after: str | None, *, are_playing: bool) -> Page[PairedTable]:
        tables = self.snapshot.running_tables if are_playing else self.snapshot.current_tables
        indexes = [table.index for table in tables]
        return _page(indexes, first, after, self.snapshot.state.tables.__getitem__)

    def game_ids(self, first: int, after: str | None) -> Page[str]:
        """Newest first."""
        tables = self.snapshot.state.tables
        keys = range(MAX_TABLES - len(tables), MAX_TABLES) if self.sees_games else ()
        return _page(keys, first, after, lambda key: tables[MAX_TABLES - 1 - key].game_id)


def _page(keys: Sequence[int], first: int, after: str | None, item: Callable[[int], T]) -> Page[T]:
    """The keys rise, and a cursor is a key."""
    require_between("first", first, 0, MAX_PER_PAGE)
    if after is not None and not _CURSOR.fullmatch(after):
        raise Refused(
            Refusal.invalid("INVALID_CURSOR", "Set after to a cursor from an earlier page.")
        )
    start = 0 if after is None else bisect_right(keys, int(after[1:], 16))
    items = {f"t{key:x}": item(key) for key in keys[start : start + first]}
    return Page(items, has_more=start + first < len(keys))
