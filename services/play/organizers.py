"""What a game asks of the lesson or tournament that has opened it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from domain.actors import PlayerId
from domain.table.events import OrganizerKind
from domain.table.state import Table
from projections.history import History


class Role(Enum):
    WATCHER = auto()  # as if they had an invite code
    HOST = auto()  # as if they were the table's host


class Access(NamedTuple):
    player: PlayerId | None  # whom the game takes them for
    needs_no_seat: bool  # they have its code, or it is public, or they watch for its organizer

    def opens(self, table: Table) -> bool:
        return self.needs_no_seat or table.has_member(self.player)


class OrganizerService(Protocol):
    async def role_of(self, organizer_id: str, player: PlayerId) -> Role | None:
        """At its private tables, for somebody who is not their member."""

    async def nickname_of(
        self, organizer_id: str, player: PlayerId, reader: Callable[[], PlayerId | None]
    ) -> str | None:
        """For a viewer of one of its private games. `reader` gives a member of that game, or None
        for a spectator. Calling it keeps the response from being shared.
        """

    async def on_games_ended(self, organizer_id: str, games: Sequence[History[Table]]) -> None:
        """It is told of each game at least once, and again until it returns without an error."""


class Organizers:
    def __init__(self, *, shows_public: bool) -> None:
        """A private site does not show the public games that it had before it was private."""
        self.shows_public = shows_public
        self._services: dict[OrganizerKind, OrganizerService] = {}

    def register(self, kind: OrganizerKind, service: OrganizerService) -> None:
        self._services[kind] = service

    def of(self, kind: OrganizerKind) -> OrganizerService:
        return self._services[kind]

    def is_open_to(self, table: Table, player: PlayerId | None) -> bool:
        """With no code, and no role in its lesson or tournament."""
        return table.is_open_to(player) if self.shows_public else table.has_member(player)

    async def access(self, table: Table, player: PlayerId | None, *, is_invited: bool) -> Access:
        if self.is_open_to(table, None):
            return Access(player, needs_no_seat=True)
        if table.organizer is None or player is None or table.has_member(player):
            return Access(player, is_invited)
        role = await self.of(table.organizer.kind).role_of(table.organizer.id, player)
        return Access(table.host if role is Role.HOST else player, role is Role.WATCHER)
