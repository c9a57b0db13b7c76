"""Each pupil's results as they stand on the record, with the teacher's verdicts."""

from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.descriptor import Game
from domain.quiz import CardResult, Outcome, Question
from domain.registry import GAMES
from infra.stores.pupil_answers import AnswerRef, AnswerStore
from projections.progress.reading import PlayedGame, ResultTable
from projections.runner import Runner
from services.play.materials import Materials
from services.runtime.pacing import Pacer

_GAMES = {game.kind: game for game in GAMES}


class Questions(dict[str, Question]):
    """The words of one material's cards, without the numbers of any one draw."""

    def __init__(self, game: Game, material: Any) -> None:
        assert game.quiz is not None
        self.find = game.quiz.questions(material)  # for a card that may be of another material

    def __missing__(self, card: str) -> Question:
        question = self[card] = self._drawn(card, ())
        return question

    def asked(self, result: CardResult) -> Question:
        return self._drawn(result.card, result.numbers)

    def _drawn(self, card: str, numbers: tuple[int, ...]) -> Question:
        question = self.find(card, numbers)
        assert question is not None, "a game keeps the material that it drew from"
        return question


class Attempt(Struct, frozen=True, gc=False):
    """A result as it stands on the record. A year has thousands, so few are put into words."""

    pupil: str
    game_id: str
    at: datetime  # when its game opened
    result: CardResult
    outcome: Outcome  # the teacher's, if they have overruled the server
    questions: Questions

    @property
    def card(self) -> Question:
        return self.questions[self.result.card]

    @property
    def ref(self) -> AnswerRef:
        return AnswerRef(self.pupil, self.game_id, self.result.command)

    @property
    def is_overruled(self) -> bool:
        return self.outcome is not self.result.outcome


class Records:
    """Reads the results of games that have ended."""

    def __init__(
        self,
        table: ResultTable,
        runner: Runner,
        store: AnswerStore,
        materials: Materials,
        pacer: Pacer,
    ) -> None:
        self._table = table
        self._runner = runner
        self._store = store
        self._materials = materials
        self._pacer = pacer

    async def of(
        self,
        pupils: Sequence[str],
        most_games: int,
        start: datetime | None = None,
        end: datetime | None = None,
    ) -> AsyncIterator[list[Attempt]]:
        """For each pupil in turn, oldest first."""
        await self._runner.freshen()
        played = await self._table.games_of(pupils, most_games, start, end)
        verdicts = await self._store.verdicts(pupils)
        questions: dict[tuple[str, str | None], Questions] = {}
        for pupil in pupils:
            for game in played[pupil]:
                if (game.kind, game.material) not in questions:
                    questions[game.kind, game.material] = await self._questions(game)
            attempts: list[Attempt] = []
            async with self._pacer.slice():
                for game in played[pupil]:
                    game_id, at = game.game_id, game.opened_at
                    cards = questions[game.kind, game.material]
                    attempts += [
                        Attempt(pupil, game_id, at, result, result.outcome, cards)
                        for result in game.cards
                    ]
                if any(answer.pupil == pupil for answer in verdicts):
                    attempts = [overruled(each, verdicts) for each in attempts]
            yield attempts

    async def _questions(self, played: PlayedGame) -> Questions:
        game = _GAMES[played.kind]
        material = played.material and await self._materials.content(played.material, game.material)
        return Questions(game, material)


def overruled(attempt: Attempt, verdicts: Mapping[AnswerRef, bool]) -> Attempt:
    """With the teacher's verdict, if they have given one."""
    passed = verdicts.get(attempt.ref) if attempt.result.is_typed else None
    if passed is None:
        return attempt
    return replace(attempt, outcome=Outcome.PASSED if passed else Outcome.MISSED)
