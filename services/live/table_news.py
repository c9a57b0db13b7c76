"""What `tableUpdates` tells, and who may hear which part."""

from collections import Counter
from datetime import datetime
from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.actors import PlayerId
from domain.colors import Color
from domain.table.state import Status, Table
from services.live.rematch_news import NextTable, RematchNews
from services.lobby.nicknames import SeatNicknames


class Phrase(StrEnum):
    HELLO = "HELLO"
    GOOD_LUCK = "GOOD_LUCK"
    WELL_DONE = "WELL_DONE"
    OOPS = "OOPS"
    THINKING = "THINKING"
    THANK_YOU = "THANK_YOU"
    GOOD_GAME = "GOOD_GAME"
    PLAY_AGAIN = "PLAY_AGAIN"
    GOODBYE = "GOODBYE"


class Said(Struct, frozen=True):
    color: Color
    phrase: Phrase
    at: datetime
    player: PlayerId


class Presence(Struct, frozen=True):
    connected: tuple[Color, ...]
    host_is_connected: bool
    watchers: int


class TableNews(Struct, frozen=True):
    presence: Presence
    said: tuple[Said, ...]
    rematch_wanted_by: tuple[Color, ...] | None  # None unless a rematch is waiting or under way
    rematch: RematchNews | None
    nicknames: SeatNicknames


class TableSnapshot(Struct, frozen=True):
    """The news of a table, and who may hear which part."""

    presence: Presence
    said: tuple[Said, ...]
    nicknames: SeatNicknames
    audience: frozenset[PlayerId] | None  # None for anybody
    rematch: NextTable | None
    blocked: dict[str, frozenset[str]]  # with each speaker, and each who wants the rematch

    @classmethod
    def of(
        cls,
        table: Table,
        counts: Counter[str],
        said: tuple[Said, ...],
        nicknames: SeatNicknames,
        rematch: NextTable | None,
        blocked: dict[str, frozenset[str]],
    ) -> Self:
        askers = rematch.table.members if rematch else frozenset()
        return cls(
            presence_at(table, counts),
            said,
            nicknames,
            audience=None if table.is_public else table.members,
            rematch=rematch,
            blocked={player: blocked[player] for player in askers | {each.player for each in said}},
        )

    @property
    def offers_rematch(self) -> bool:
        return self.rematch is not None and self.rematch.table.status is Status.OPEN

    def differs_only_in_watchers(self, other: Self) -> bool:
        presence = replace(self.presence, watchers=other.presence.watchers)
        return presence != self.presence and replace(self, presence=presence) == other

    def news_for(self, player: PlayerId | None) -> TableNews:
        rematch = self.rematch
        if rematch and any(player in self.blocked[member] for member in rematch.table.members):
            rematch = None
        return TableNews(
            self.presence,
            said=tuple(each for each in self.said if player not in self.blocked[each.player]),
            rematch_wanted_by=rematch.table.colors if rematch else None,
            rematch=rematch.news_for(player, self.blocked) if rematch else None,
            nicknames=self.nicknames if player in (self.audience or ()) else (),
        )


def presence_at(table: Table, counts: Counter[str]) -> Presence:
    """Somebody is there while they follow the game's updates. A bot always is."""
    there = [seat.color for seat in table.seats if seat.bot_level or seat.player in counts]
    anonymous = counts.pop("", 0)
    return Presence(
        connected=tuple(color for color in table.colors if color in there),
        host_is_connected=table.host in counts,
        watchers=anonymous + len(counts.keys() - table.members),
    )
