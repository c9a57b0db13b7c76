"""A game as a moderator sees it: as a spectator would, without an upload's words or a nickname."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from domain.colors import Color
from domain.table.events import MaterialPin, TurnTimedOut
from domain.table.state import Table
from domain.table.view import Viewpoint
from projections.history import History
from services.packs.blanking import BLANK
from services.play.views import GameView
from services.runtime.ids import is_id

MAX_TURNS = 1000


class TurnTime(NamedTuple):
    color: Color
    version: int  # at which it ended
    seconds: float
    timed_out: bool


class _ModeratorViewpoint(Viewpoint):
    __slots__ = ()

    def table(self, table: Table) -> Table:
        """Whoever reads a material that is pinned as BLANK gets it blanked."""
        table = super().table(table)
        if not table.is_public:  # its organizer would give its entrants' nicknames
            table = replace(table, organizer=None)
        if table.material and is_id(table.material.id):
            return replace(table, material=MaterialPin(BLANK, table.material.hash))
        return table


class ModeratorView(GameView):
    __slots__ = ()

    def __init__(self, history: History[Table], version: int | None = None) -> None:
        super().__init__(history, None, version)
        self._viewpoint = _ModeratorViewpoint(history.state, None)

    def at_start(self) -> GameView | None:
        start = super().at_start()
        return start and ModeratorView(self._history, start.version)

    def turn_times(self, now: datetime) -> list[TurnTime]:
        """Each time that the table waited for a seat, up to a wait that still goes on."""
        times: list[TurnTime] = []
        waiting_since: dict[Color, datetime] = {}
        last_turn = None
        for commit, table in self._history.steps:
            turn = table.play and (table.play.turns.current, table.play.turns.rounds_completed)
            late = {event.color for event in commit.events if isinstance(event, TurnTimedOut)}
            for color in list(waiting_since):
                if turn != last_turn or color in late or color not in table.waiting_for:
                    seconds = (commit.at - waiting_since.pop(color)).total_seconds()
                    times.append(TurnTime(color, commit.version, seconds, color in late))
            for color in table.waiting_for:
                waiting_since.setdefault(color, commit.at)
            last_turn = turn
        times += [
            TurnTime(color, self.version, max(0, (now - since).total_seconds()), timed_out=False)
            for color, since in waiting_since.items()
        ]
        return times[-MAX_TURNS:]
