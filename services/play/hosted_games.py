"""A private game with nothing hidden, from which a report is made for whoever opened its table."""

from collections.abc import Sequence
from datetime import datetime

from domain.actors import PlayerId
from domain.game import Event
from domain.refusals import Refusal
from domain.table.state import Seat, Table
from infra.eventlog.typed_texts import CommandRef
from projections.history import History
from services.runtime.errors import Refused

_NOT_THE_OPENER = Refusal.not_allowed(
    "REPORT_OPENER_ONLY",
    "A private game's report is for whoever opened its table or, for a rematch, the first game's.",
)


class HostedGame:
    """It holds the game's secrets: a report may show only what is settled."""

    def __init__(self, history: History[Table]) -> None:
        self._history = history
        self._commits = [step.commit for step in history.steps]
        self.table = history.state
        started = (step.state for step in history.steps if step.state.play)
        self.seats = next(started, history.state).seats  # before any bot took one over

    @classmethod
    def for_opener(
        cls, history: History[Table], player: PlayerId | None, first_opener: PlayerId | None
    ) -> "HostedGame | None":
        """None for somebody who may not know of the game.

        A pupil who is the first to ask for a rematch opens its table. So the report stays with
        `first_opener`, who opened the first game of the series, if they take part in this one.
        """
        table = history.state
        if player and player == first_opener and not table.is_public:
            game = cls(history)
            if player in (history.steps[0].state.host, *(seat.player for seat in game.seats)):
                return game
        if table.is_open_to(player):
            raise Refused(_NOT_THE_OPENER)
        return None

    @property
    def commands(self) -> list[Sequence[Event]]:
        return [commit.events for commit in self._commits]

    def time_of(self, command: int) -> datetime:
        return self._commits[command].at

    def text_of(self, command: int) -> CommandRef:
        return CommandRef(self._history.stream_id, self._commits[command].previous_version)

    def nickname_of(self, seat: Seat) -> CommandRef | None:
        if seat.nickname_version is None:
            return None
        commit = self._history.step_holding(seat.nickname_version).commit
        return CommandRef(self._history.stream_id, commit.previous_version)
