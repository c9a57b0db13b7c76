"""A game at one version, as one person may see it. The API is given nothing else of a game."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from domain.actors import Operator, PlayerId
from domain.game import Event
from domain.table.events import GameStarted, has_milestone
from domain.table.state import Seat, Table
from domain.table.view import Viewpoint
from infra.eventlog.typed_texts import CommandRef
from projections.commits import Commit
from projections.history import History
from services.runtime.errors import require_between

MAX_EVENTS_PER_PAGE = 1000


class SeenEvent(NamedTuple):
    version: int
    at: datetime
    event: Event
    typed_text: CommandRef | None  # where to find it, for a viewer who may read it


def table_at_start(history: History[Table]) -> Table | None:
    return next((step.state for step in history.steps if step.state.play), None)


def _starts(commit: Commit) -> bool:
    return any(isinstance(event, GameStarted) for event in commit.events)


class GameView:
    __slots__ = (
        "_history",
        "_player",
        "_step",
        "_table",
        "_viewpoint",
        "game_id",
        "is_member",
        "version",
    )

    def __init__(
        self,
        history: History[Table],
        player: PlayerId | None,
        version: int | None = None,
        now: Table | None = None,
    ) -> None:
        """`version` ends a command. `now` says what may be known; both default to the latest."""
        now = now or history.state
        self._history = history
        self.game_id = history.stream_id
        self.version = version or history.version
        self._viewpoint = Viewpoint(now, player)
        self.is_member = self._viewpoint.is_member
        self._player = player
        self._step = history.step_holding(self.version)
        self._table: Table | None = None

    @property
    def position(self) -> Hashable:
        """With the time, since a version can come twice if the database has gone back."""
        return (self.game_id, self._step.commit.at, self.version)

    @property
    def identity(self) -> Hashable:
        """Equal for two views that show the same. Who a spectator is plays no part."""
        member = self._player if self.is_member else None
        return (self.position, self._viewpoint.now.version, member)

    @property
    def share_key(self) -> Hashable:
        """Equal for two views that show the same, until either `is_personal`."""
        return (self.position, self._viewpoint.now.version, self.is_member)

    @property
    def snapshot_id(self) -> str:
        """`share_key` as text."""
        at, known = self._step.commit.at, self._viewpoint.now.version
        return f"{self.game_id}:{self.version}:{at.timestamp():.6f}:{known}:{self.is_member:d}"

    @property
    def is_personal(self) -> bool:
        return self._viewpoint.is_personal

    def make_personal(self) -> None:
        self._viewpoint.is_personal = True

    @property
    def member(self) -> PlayerId | None:
        return self._viewpoint.member

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = self._viewpoint.table(self._step.state)
        return self._table

    @property
    def created_at(self) -> datetime:
        return self._history.steps[0].commit.at

    @property
    def started_at(self) -> datetime | None:
        start = next((commit for commit, _ in self._history.steps if _starts(commit)), None)
        return start.at if start and start.version <= self.version else None

    @property
    def ended_at(self) -> datetime | None:
        return self._step.commit.at if self._step.state.has_ended else None

    @property
    def is_simulated(self) -> bool:
        return isinstance(self._history.steps[0].commit.actor, Operator)

    def table_at(self, version: int) -> Table:
        """After the command that holds that event."""
        require_between("atVersion", version, 0, self.version)
        return self._viewpoint.table(self._history.step_holding(version).state)

    def at(self, version: int) -> "GameView":
        """After the command that holds that event."""
        require_between("atVersion", version, 1, self.version)
        version = self._history.step_holding(version).commit.version
        return GameView(self._history, self.member, version, self._viewpoint.now)

    def at_start(self) -> "GameView | None":
        start = table_at_start(self._history)
        if start is None or start.version > self.version:
            return None
        return GameView(self._history, self.member, start.version, self._viewpoint.now)

    def nickname_of(self, seat: Seat) -> CommandRef | None:
        if seat.nickname_version is None:
            return None
        commit = self._history.step_holding(seat.nickname_version).commit
        return CommandRef(self.game_id, commit.previous_version)

    def events_after(self, version: int, through: int | None = None) -> list[SeenEvent]:
        through = self.version if through is None else min(through, self.version)
        return [self._seen(*numbered) for numbered in self._history.events(version, through)]

    def table_changed_after(self, version: int) -> bool:
        return has_milestone([event for _, _, event in self._history.events(version, self.version)])

    def page_of_events(self, after: int, first: int) -> list[SeenEvent]:
        require_between("first", first, 0, MAX_EVENTS_PER_PAGE)
        require_between("afterVersion", after, 0, 2**31 - 1)
        return self.events_after(after, through=after + first)

    def _seen(self, version: int, commit: Commit, event: Event) -> SeenEvent:
        event = self._viewpoint.event(event)
        command = CommandRef(self.game_id, commit.previous_version)
        return SeenEvent(version, commit.at, event, command if event.refers_to_typed_text else None)


@dataclass(slots=True)
class WatchCursor:
    """How far a watcher has come."""

    seen: int
    deliveries: int = 1  # of its last update, to be timed; none once another has read for it

    def skip_to(self, version: int) -> None:
        self.seen, self.deliveries = version, 0


class Update(NamedTuple):
    """The events after a version, and the game as it stood after the last of them."""

    after: int
    game: GameView
    # Given while another subscriber may read for this one. Moving it on skips updates.
    place: WatchCursor | None = None
