"""Pupils' results with their words: the card's, and what was typed. C4 and C11."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from domain.actors import PlayerId
from domain.quiz import CardResult, Outcome, Question
from domain.refusals import Refusal, RefusalCode
from domain.table.state import Table
from infra.stores.pupil_answers import AnswerRef, AnswerStore
from projections.history import History
from services.classes.directory import Directory
from services.classes.records import Attempt, Questions, overruled
from services.play.games import Games
from services.play.materials import Materials
from services.runtime.ids import is_id

_NO_SUCH_ANSWER = Refusal(
    RefusalCode.NOT_FOUND, "NO_SUCH_ANSWER", "None of your pupils gave that answer. Check its id."
)


class Answer(NamedTuple):
    id: str
    pupil: str
    game_id: str
    at: datetime
    question: Question
    given: str | None
    outcome: Outcome
    is_typed: bool
    is_overruled: bool


class Answers:
    def __init__(
        self,
        store: AnswerStore,
        directory: Directory,
        games: Games,
        materials: Materials,
    ) -> None:
        self._store = store
        self._directory = directory
        self._games = games
        self._materials = materials

    async def keep(self, games: Iterable[History[Table]]) -> None:
        """Copies what was typed from each device to its pupil. It is safe to repeat."""
        await self._store.keep(
            [
                AnswerRef(pupil, game.stream_id, result.command)
                for game in games
                for pupil, results in _results(game).items()
                for result in results
                if result.is_typed
            ]
        )

    async def latest(
        self, games: Iterable[History[Table]], most: int = 3
    ) -> dict[str, list[Answer]]:
        """By pupil and newest first, in games that may still be running."""
        found = [(game, _results(game)) for game in games]
        verdicts = await self._store.verdicts({pupil for _, each in found for pupil in each})
        attempts = []
        for game, by_pupil in found:
            if not by_pupil:
                continue
            questions = Questions(game.state.game, await self._materials.pinned_by(game.state))
            for pupil, results in by_pupil.items():
                for result in results[-most:]:
                    at = game.step_holding(result.command + 1).commit.at
                    attempt = Attempt(pupil, game.stream_id, at, result, result.outcome, questions)
                    attempts.append(overruled(attempt, verdicts))
        latest: dict[str, list[Answer]] = {}
        for answer in await self.in_words(sorted(attempts, key=lambda it: it.at, reverse=True)):
            latest.setdefault(answer.pupil, []).append(answer)
        return {pupil: answers[:most] for pupil, answers in latest.items()}

    async def in_words(self, attempts: Sequence[Attempt]) -> list[Answer]:
        texts = await self._store.texts([each.ref for each in attempts if each.result.is_typed])
        return [_answer(each, texts.get(each.ref)) for each in attempts]

    async def overrule(
        self, teacher: PlayerId, answer_id: str, *, passed: bool
    ) -> Answer | Refusal:
        """C11. Giving the server's own verdict takes the overruling back."""
        ref = _ref_in(answer_id)
        pupil = ref and await self._directory.taught_pupil(ref.pupil, teacher)
        games = await self._games.readable([ref.game_id]) if ref and pupil else []
        if not (ref and pupil and games):
            return _NO_SUCH_ANSWER
        (game,) = games
        results = _results(game).get(pupil.id, [])
        result = next((each for each in results if each.command == ref.previous_version), None)
        if result is None:
            return _NO_SUCH_ANSWER
        if not result.is_typed or result.outcome is Outcome.UNANSWERED:
            return Refusal.not_allowed(
                "ANSWER_NOT_TYPED", "Only the verdict on a typed answer can be overruled."
            )
        outcome = Outcome.PASSED if passed else Outcome.MISSED
        if outcome is result.outcome:
            await self._store.uphold(ref)
        else:
            await self._store.overrule(ref, passed=passed)
        await self._directory.announce_change(pupil.class_id)
        questions = Questions(game.state.game, await self._materials.pinned_by(game.state))
        at = game.step_holding(result.command + 1).commit.at
        attempt = Attempt(pupil.id, ref.game_id, at, result, outcome, questions)
        return (await self.in_words([attempt]))[0]


def _results(game: History[Table]) -> dict[str, list[CardResult]]:
    quiz = game.state.game.quiz if game.steps else None
    return quiz.results(commit.events for commit, _ in game.steps) if quiz else {}


def _answer(attempt: Attempt, text: str | None) -> Answer:
    result = attempt.result
    question = attempt.questions.asked(result)
    return Answer(
        id=":".join(map(str, attempt.ref)),
        pupil=attempt.pupil,
        game_id=attempt.game_id,
        at=attempt.at,
        question=question,
        given=text if result.choice is None else question.choices[result.choice],
        outcome=attempt.outcome,
        is_typed=result.is_typed,
        is_overruled=attempt.is_overruled,
    )


def _ref_in(answer_id: str) -> AnswerRef | None:
    match answer_id.split(":"):
        case [pupil, game_id, version] if is_id(game_id) and _is_version(version):
            return AnswerRef(pupil, game_id, int(version))
    return None


def _is_version(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
