"""What follows each of a tournament's commands: its timer, its worker, and the news of it."""

from datetime import timedelta
from functools import partial

from domain.refusals import Refusal
from domain.tournament.progress import NOT_DUE, Task, next_due
from domain.tournament.state import Tournament
from projections.history import History, Step
from services.streams.committer import Effects
from services.tournaments.news import TournamentNews
from services.tournaments.workers import Workers

# The replica that commits a command also does what that makes due. The timer is for when it dies.
TAKE_OVER_AFTER = timedelta(seconds=3)


class TournamentSchedule:
    def __init__(self, workers: Workers, news: TournamentNews) -> None:
        self._workers = workers
        self._news = news

    def effects_of(self, step: Step[Tournament]) -> Effects:
        commit, tournament = step
        due = next_due(tournament, commit.at)
        announce = partial(self._news.announce, step)
        # A busy arena's commands would put a delayed timer off for ever.
        if due is None or due.at > commit.at or (due.task is Task.PAIR and tournament.is_arena):
            return Effects(due.at if due else None, on_commit=announce)

        def announce_and_wake() -> None:
            announce()
            self._workers.wake(commit.stream_id)

        return Effects(commit.at + TAKE_OVER_AFTER, on_commit=announce_and_wake)

    async def on_timer(self, history: History[Tournament]) -> Refusal:
        """The work is done outside the command, which would keep entrants' commands waiting."""
        self._workers.wake(history.stream_id)
        return NOT_DUE
