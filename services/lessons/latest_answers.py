"""Each pupil's last answers, for a teacher's screen."""

import asyncio
from typing import NamedTuple

from domain.table.state import Table
from projections.history import History
from services.classes.answers import Answer, Answers
from services.lessons.views import LessonView

MOST = 3


class _Read(NamedTuple):
    commands: int  # how many of the game's it covers
    by_pupil: dict[str, list[Answer]]


class LatestAnswers:
    """One screen's. It reads a game's answers again only when a card has been settled there."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._reads: dict[History[Table], _Read] = {}
        self._view: LessonView | None = None
        self._lock = asyncio.Lock()

    async def of(self, view: LessonView, pupil: str) -> list[Answer]:
        """Newest first."""
        games = view.recent_games
        if view is not self._view:
            async with self._lock:
                if view is not self._view:
                    await self._refresh(list(games.values()))
                    self._view = view
        own = [games[table] for table in view.lesson.last_tables.get(pupil, ()) if table in games]
        return [it for game in own for it in self._reads[game].by_pupil.get(pupil, ())][:MOST]

    async def _refresh(self, games: list[History[Table]]) -> None:
        lengths = {game: len(game.steps) for game in games}
        stale = [game for game in games if self._is_stale(game)]
        found = await asyncio.gather(*(self._answers.latest([game], MOST) for game in stale))
        answers = {game: read.by_pupil for game, read in self._reads.items()}
        answers |= zip(stale, found, strict=True)
        self._reads = {game: _Read(lengths[game], answers.get(game, {})) for game in games}

    def _is_stale(self, game: History[Table]) -> bool:
        quiz, read = game.state.game.quiz, self._reads.get(game)
        new = game.steps[read.commands if read else 0 :]
        events = (event for step in new for event in step.commit.events)
        return quiz is not None and any(isinstance(event, quiz.settling) for event in events)
