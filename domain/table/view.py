"""What one person may know of a game. Every way out of the server goes through `Viewpoint`."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.actors import PlayerId
from domain.colors import Color
from domain.game import Event, SeatedPupil
from domain.table.events import GameCreated, GameStarted, SeatTaken, is_table_event
from domain.table.state import Table


class Viewpoint:
    """Redacts past and present alike, by what `player` may know of the table as it is `now`.

    Until `is_personal`, nothing has read who they are. So all that it has shown would be the same
    for any other member, or if they are none, for any other spectator.
    """

    __slots__ = ("_player", "is_member", "is_personal", "now")

    def __init__(self, now: Table, player: PlayerId | None) -> None:
        self.now = now
        self.is_member = now.has_member(player)
        self.is_personal = False
        self._player = player

    @property
    def member(self) -> PlayerId | None:
        self.is_personal = True
        return self._player if self.is_member else None

    @property
    def colors(self) -> frozenset[Color]:
        return self.now.party_of(self.member).colors

    @property
    def is_game_master(self) -> bool:
        return self.now.options.has_game_master and self.now.party_of(self.member).is_game_master

    def table(self, table: Table) -> Table:
        play = table.play and table.rules.view_play(table.play, self, self.now.play)
        table = replace(table, play=play, seed=table.seed if self.now.has_ended else None)
        if table.pupils and not self._may_know_pupils(table.pupils.values()):
            table = replace(table, pupils=None)
        if self.is_member or self.now.is_public:
            return table
        seats = tuple(replace(seat, nickname_version=None) for seat in table.seats)
        return replace(table, seats=seats)

    def event(self, event: Event) -> Event:
        if not is_table_event(event):
            return self.now.rules.view_event(event, self, self.now.play)
        match event:
            case GameCreated() if not self.now.has_ended:
                return replace(event, seed=None)
            case GameStarted() if not self.now.has_ended:
                return replace(event, opening=None)
            case SeatTaken() if event.pupil:
                return replace(event, pupil=None)
            case SeatTaken() if not self.is_member:
                return replace(event, has_nickname=False)
            case _:
                return event

    def _may_know_pupils(self, pupils: Iterable[SeatedPupil]) -> bool:
        """They serve to check the draws. But what a pupil has missed is for the teacher alone."""
        if not (self.now.has_ended and self.is_member):
            return False
        return not any(pupil.has_review for pupil in pupils) or self.member == self.now.host
