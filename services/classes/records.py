"""Each pupil's results as they stand on the record, with the teacher's verdicts."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from domain.descriptor import Game
from domain.quiz import CardResult, Outcome, Question
from domain.registry import GAMES
from infra.stores.pupil_answers import AnswerRef, AnswerStore
from projections.progress.reading import PlayedGame, ResultTable
from projections.runner import Runner
from services.play.materials import Materials
from services.runtime.pacing import Pacer

_GAMES = {game.kind: game for game in GAMES}


class Questions:
    """The words of one material's cards. Each is looked up once."""

    def __init__(self, game: Game, material: Any) -> None:
        assert game.quiz is not None
        self._find = game.quiz.question
        self._material = material
        self._found: dict[str, Question | None] = {}

    def get(self, card: str) -> Question | None:
        """Without the numbers of any one draw."""
        if card not in self._found:
            self._found[card] = self._find(self._material, card, ())
        return self._found[card]

    def asked(self, result: CardResult) -> Question:
        question = self._find(self._material, result.card, result.numbers)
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
        return self.questions.get(self.result.card) or self.questions.asked(self.result)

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
            async with self._pacer.slice():
                attempts = [
                    Attempt(
                        *(pupil, game.game_id, game.opened_at, result),
                        outcome_of(result, verdicts, pupil, game.game_id),
                        questions[game.kind, game.material],
                    )
                    for game in played[pupil]
                    for result in game.cards
                ]
            yield attempts

    async def _questions(self, played: PlayedGame) -> Questions:
        game = _GAMES[played.kind]
        material = played.material and await self._materials.content(played.material, game.material)
        return Questions(game, material)


def outcome_of(
    result: CardResult, verdicts: dict[AnswerRef, bool], pupil: str, game_id: str
) -> Outcome:
    if not (verdicts and result.is_typed):
        return result.outcome
    passed = verdicts.get(AnswerRef(pupil, game_id, result.command))
    return result.outcome if passed is None else Outcome.PASSED if passed else Outcome.MISSED
