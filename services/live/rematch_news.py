"""What those who are at a finished game are told of its rematch."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from domain.actors import PlayerId
from domain.table.state import Status, Table
from services.lobby.invites import Invites
from services.lobby.rematches import Rematches


class RematchNews(Struct, frozen=True):
    game_id: str
    status: Status
    invite_code: str | None
    is_joined: bool


class NextTable(NamedTuple):
    """A rematch that is waiting, under way or played."""

    game_id: str
    table: Table
    invite_code: str | None

    def news_for(
        self, player: PlayerId | None, blocked: Mapping[str, frozenset[str]]
    ) -> RematchNews | None:
        """Whoever may see the finished game may follow, as a projector must. But once a player has
        been sent away or blocked, a private rematch is no longer open to outsiders: that player
        still has the finished game's code, and could sign out.
        """
        table = self.table
        assert table.rematch is not None
        earlier = set(table.rematch.seats.values())
        keeps_out = table.removed or any(earlier & blocked[member] for member in table.members)
        is_joined = table.has_member(player)
        is_awaited = player in earlier and player not in table.removed
        if keeps_out and not (table.is_public or is_joined or is_awaited):
            return None
        return RematchNews(self.game_id, table.status, self.invite_code, is_joined)


class NextTables:
    def __init__(self, rematches: Rematches, invites: Invites) -> None:
        self._rematches = rematches
        self._invites = invites

    async def after(self, tables: Mapping[str, Table]) -> dict[str, NextTable]:
        """By the game that each follows. It takes a few statements for any number."""
        finished = [game_id for game_id, each in tables.items() if each.status is Status.FINISHED]
        found = await self._rematches.find_each(finished) if finished else []
        rematches = {
            game_id: rematch
            for game_id, rematch in zip(finished, found, strict=True)
            if rematch.steps and rematch.state.status is not Status.ABORTED
        }
        private = [
            (rematch.stream_id, rematch.steps[0].commit.at)
            for rematch in rematches.values()
            if not rematch.state.is_public
        ]
        codes = {key[0]: self._invites.known_code(key) for key in private}
        if unknown := [key for key in private if codes[key[0]] is None]:
            read = await self._invites.codes(unknown)
            codes |= {table_id: code for (table_id, _), code in zip(unknown, read, strict=True)}
        return {
            game_id: NextTable(rematch.stream_id, rematch.state, codes.get(rematch.stream_id))
            for game_id, rematch in rematches.items()
        }
