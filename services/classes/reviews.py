"""What a lesson with a review favours for each pupil."""

from collections import Counter
from collections.abc import Iterable, Sequence

from domain.game import Options, SeatedPupil
from domain.quiz import Outcome
from domain.registry import game_of
from domain.table.events import MaterialPin
from infra.stores.classes import Pupil
from services.classes.records import Attempt, Questions, Records
from services.play.materials import Materials

GAMES_REVIEWED = 20
MAX_CARDS = 20
MAX_SKILLS = 5


class Reviews:
    def __init__(self, records: Records, materials: Materials) -> None:
        self._records = records
        self._materials = materials

    async def seated(
        self, pupils: Sequence[Pupil], options: Options, material: MaterialPin | None
    ) -> list[SeatedPupil]:
        """Each with what they have missed of that material, and not passed since."""
        game = game_of(options)
        if game.quiz is None:
            return [SeatedPupil(pupil.id, pupil.level) for pupil in pupils]
        content = material and await self._materials.content(material.hash, game.material)
        questions = Questions(game, content)
        places = {skill: place for place, skill in enumerate(game.skills(content))}
        records = self._records.of([pupil.id for pupil in pupils], GAMES_REVIEWED)
        still_missed = [_still_missed(attempts) async for attempts in records]
        return [
            SeatedPupil(pupil.id, pupil.level, _cards(missed, questions), _skills(missed, places))
            for pupil, missed in zip(pupils, still_missed, strict=True)
        ]


def _still_missed(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Newest first."""
    last_tries: dict[tuple[str, str], Attempt] = {}
    for attempt in attempts:
        if attempt.outcome is not Outcome.UNANSWERED:
            card = (attempt.result.card, attempt.card.prompt)
            last_tries.pop(card, None)
            last_tries[card] = attempt
    return [each for each in reversed(last_tries.values()) if each.outcome is Outcome.MISSED]


def _cards(missed: Iterable[Attempt], questions: Questions) -> tuple[str, ...]:
    """Another pack, or a later version of one, may use the same key for another card."""
    cards = [
        each.result.card
        for each in missed
        if (now := questions.find(each.result.card, ())) and now.prompt == each.card.prompt
    ]
    return tuple(cards[:MAX_CARDS])


def _skills(missed: Iterable[Attempt], places: dict[str, int]) -> tuple[int, ...]:
    counts = Counter(places[skill] for each in missed if (skill := each.card.skill) in places)
    return tuple(place for place, _ in counts.most_common(MAX_SKILLS))
