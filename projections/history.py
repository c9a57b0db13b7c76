"""The live board: one game's stream, folded as far as this process has seen it."""

from bisect import bisect_left
from datetime import datetime
from typing import NamedTuple

from domain.game import Event
from domain.table.state import Table
from domain.table.timing import after_command
from projections.commits import Commit, Receipt


class Step(NamedTuple):
    """A command, and the table as it left it. Successive tables share most of their parts."""

    commit: Commit
    table: Table


class History:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.steps: list[Step] = []
        self.version = self._before_last = 0
        self._by_command_key: dict[bytes, Commit] = {}

    @property
    def table(self) -> Table:
        return self.steps[-1].table

    @property
    def last_at(self) -> datetime | None:
        return self.steps[-1].commit.at if self.steps else None

    def holds(self, version: int, at: datetime) -> bool:
        """Whether the command with that event is of that time, which tells it from any other."""
        return 0 < version <= self.version and self.step_holding(version).commit.at == at

    def step_for(self, commit: Commit) -> Step:
        """Folds the next command without adding it."""
        before = self.table if self.steps else None
        return Step(commit, after_command(before, commit.events, commit.actor, commit.at))

    def add(self, step: Step) -> None:
        commit = step.commit
        if commit.previous_version != self.version:
            raise ValueError(f"expected a command after {self.version}: {commit.previous_version}")
        self.steps.append(step)
        self._before_last, self.version = self.version, commit.version
        if commit.receipt:
            self._by_command_key[commit.receipt.key] = commit

    def commit_with(self, receipt: Receipt | None) -> Commit | None:
        """The accepted command that had the same id, whatever it asked."""
        return self._by_command_key.get(receipt.key) if receipt else None

    def step_holding(self, version: int) -> Step:
        """The command that holds that event."""
        return self.steps[self._index_of(version)]

    def events(self, after: int, through: int) -> list[tuple[int, Commit, Event]]:
        """Each with its version and its command."""
        return [
            (version, commit, event)
            for commit, _ in self.steps[self._index_of(after + 1) : self._index_of(through) + 1]
            for version, event in enumerate(commit.events, start=commit.previous_version + 1)
            if after < version <= through
        ]

    def _index_of(self, version: int) -> int:
        if self._before_last < version <= self.version:
            return len(self.steps) - 1  # as nearly always
        return bisect_left(self.steps, version, key=lambda step: step.table.version)
