"""Logs written straight to the store, for tests that need no server or choose the seed."""

import uuid
from datetime import UTC, datetime

from domain.actors import Person
from domain.labyrinth.options import LabyrinthOptions
from domain.table.aggregate import TABLE
from domain.table.commands import Create, Join
from domain.table.creation import decide_create
from domain.table.decide import decide
from domain.table.events import MILESTONES, Visibility
from infra.eventlog.event_store import Append, EventStore, Record
from projections.commits import Commit
from projections.history import History

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def new_id():
    return str(uuid.uuid4())


def opaque(game_id, after=0, events=1, *, enters_feed=False):
    """A command as the store sees it, with events that belong to no game."""
    body = ", ".join(f'{{"type": "Tick", "number": {number}}}' for number in range(events))
    record = Record(game_id, after, after + events, NOON, b"{}", f"[{body}]".encode(), None, None)
    return Append(record, enters_feed)


class GameHistory(History):
    def __init__(self, game_id):
        super().__init__(TABLE, game_id)
        self.game_id = game_id

    @property
    def table(self):
        return self.state


class Script(GameHistory):
    """A game that is decided in memory, and stored when the test says so."""

    def __init__(self, host=None, *, seed=bytes(32), expert=False):
        super().__init__(new_id())
        self.at = datetime.now(UTC)  # of every command
        self.host = host or new_id()
        self._stored = 0
        create = Create(
            options=LabyrinthOptions.chosen(expert=expert),
            max_players=4,
            visibility=Visibility.PUBLIC,
            rated=False,
            turn_seconds=None,
            sit=True,
            seat=Join(),
        )
        self.happen(self.host, decide_create(create, self.host, seed))

    def do(self, player, command):
        return self.happen(player, decide(self.table, command, player))

    def happen(self, player, events):
        assert isinstance(events, list), events
        commit = Commit(self.game_id, self.version, self.at, Person(player), (*events,))
        self.add(self.step_for(commit))
        return commit.to_record()

    async def store(self, database):
        """Appends the commands that are not in the log yet."""
        for commit, _ in self.steps[self._stored :]:
            is_milestone = any(isinstance(event, MILESTONES) for event in commit.events)
            assert await EventStore(database).append([Append(commit.to_record(), is_milestone)])
        self._stored = len(self.steps)
        return self
