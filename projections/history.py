"""One stream's commands, each with the state after it, as far as this process has read."""

from bisect import bisect_left
from datetime import datetime
from typing import Generic, NamedTuple

from domain.aggregate import Aggregate, State
from domain.game import Event
from projections.commits import Commit, Receipt


class Step(NamedTuple, Generic[State]):
    """A command, and the state after it. Successive states share most of their parts."""

    commit: Commit
    state: State


class History(Generic[State]):
    def __init__(self, aggregate: Aggregate[State], stream_id: str) -> None:
        self._evolve = aggregate.evolve
        self.stream_id = stream_id
        self.steps: list[Step[State]] = []
        self.version = 0
        self._versions: list[int] = []  # after each step
        self._by_command_key: dict[bytes, Commit] = {}

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def last_at(self) -> datetime | None:
        return self.steps[-1].commit.at if self.steps else None

    def holds(self, version: int, at: datetime) -> bool:
        """Whether it has this very command. After a failover, another may reuse its version."""
        return 0 < version <= self.version and self.step_holding(version).commit.at == at

    def step_for(self, commit: Commit) -> Step[State]:
        """Folds the next command without adding it."""
        before = self.state if self.steps else None
        return Step(commit, self._evolve(before, commit.events, commit.actor, commit.at))

    def add(self, step: Step[State]) -> None:
        commit = step.commit
        if commit.previous_version != self.version:
            raise ValueError(f"expected a command after {self.version}: {commit.previous_version}")
        self.steps.append(step)
        self.version = commit.version
        self._versions.append(self.version)
        if commit.receipt:
            self._by_command_key[commit.receipt.key] = commit

    def commit_with(self, receipt: Receipt | None) -> Commit | None:
        """The accepted command that had the same id, whatever it asked."""
        return self._by_command_key.get(receipt.key) if receipt else None

    def step_holding(self, version: int) -> Step[State]:
        """The command that holds that event."""
        return self.steps[bisect_left(self._versions, version)]

    def events(self, after: int, through: int) -> list[tuple[int, Commit, Event]]:
        """Each with its version and its command."""
        first, last = bisect_left(self._versions, after + 1), bisect_left(self._versions, through)
        return [
            (version, commit, event)
            for commit, _ in self.steps[first : last + 1]
            for version, event in enumerate(commit.events, start=commit.previous_version + 1)
            if after < version <= through
        ]
