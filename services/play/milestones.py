"""Milestones are the events that change a table's seats, host or status. Moves are not."""

from domain.table.events import MILESTONES
from domain.table.state import Table
from projections.history import History


def last_milestone(history: History[Table], after: int = 0) -> int:
    """The version of the last command that holds one, or `after` if none has come since."""
    for commit, _ in reversed(history.steps):
        if commit.version <= after:
            break
        if any(isinstance(event, MILESTONES) for event in commit.events):
            return commit.version
    return after
