"""Writes a class's past lessons straight to the log, as the rules would have played them."""

import random
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from msgspec.structs import astuple

from domain.actors import Actor, Matchmaker, Person, PlayerId
from domain.game import Event, Move, SeatedPupil
from domain.mayage.drawing import card_of
from domain.mayage.journey import Journey
from domain.mayage.moves import AnswerCard
from domain.mayage.options import MayageOptions
from domain.refusals import Refusal
from domain.table.commands import Create, End
from domain.table.creation import Material
from domain.table.decide import decide
from domain.table.events import MaterialPin, Organizer, OrganizerKind, Visibility, has_milestone
from domain.table.evolve import fold
from domain.table.organized import Sitter, decide_directive, decide_organized
from domain.table.state import Table
from infra.eventlog.event_store import COLUMNS_AFTER_ID
from infra.postgres.database import Database
from projections.commits import Commit
from services.packs.shipped import shipped_pack
from services.play.materials import encode_material

LESSONS_IN_A_YEAR = 36
TABLE_SIZE = 4
ANSWERS_PER_PUPIL = 20  # in one lesson
SECONDS_PER_MOVE = 8
WRONG_ANSWER = "404"

_COMMAND = (
    f"INSERT INTO commands (game_id, {COLUMNS_AFTER_ID}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
)
_MILESTONE = "INSERT INTO feed_pending (game_id, previous_version) VALUES ($1, $2)"
_ANSWER = "INSERT INTO pupil_answers VALUES ($1, $2, $3, $4)"

# By pupil, skill, and whether the answer was right.
Answered = Counter[tuple[str, str | None, bool]]


class LessonGame:
    """A game of Mayage between pupils at one device."""

    def __init__(
        self, host: str, pupils: Sequence[SeatedPupil], at: datetime, chance: random.Random
    ) -> None:
        self.id, self.device = str(uuid.uuid4()), PlayerId(str(uuid.uuid4()))
        self.commits: list[Commit] = []
        self.typed: list[tuple[str, str, int, str]] = []
        self.answered: Answered = Counter()
        self._at, self._chance, self._pack = at, chance, shipped_pack("fr")
        pin = MaterialPin("fr", encode_material(self._pack)[0])
        create = Create(
            MayageOptions(),
            material_id=pin.id,
            max_players=len(pupils),
            visibility=Visibility.PRIVATE,
            turn_seconds=0,
            organizer=Organizer(OrganizerKind.LESSON, str(uuid.uuid4())),
        )
        sitters = [Sitter(self.device, pupil=pupil) for pupil in pupils]
        material, seed = Material(pin, self._pack, is_private=False), chance.randbytes(32)
        events = _accepted(decide_organized(create, PlayerId(host), sitters, seed, material))
        self.table: Table = fold(None, events)
        self.commits.append(Commit(self.id, 0, at, Matchmaker(), tuple(events)))

    def play(self, answers: int, success: Mapping[str, float]) -> None:
        """Each pupil is right with their own probability."""
        while not self.table.has_ended and (self.answered.total() < answers or self._journey.card):
            legal = self.table.rules.legal_moves(self.table.play)
            move = self._answer(success) if self._journey.card else self._chance.choice(legal)
            self.add(Person(self.device), decide(self.table, move, self.device, self._pack))
        if not self.table.has_ended:
            self.add(Matchmaker(), decide_directive(self.table, End(), self._pack))

    def add(self, actor: Actor, decision: list[Event] | Refusal) -> None:
        events = _accepted(decision)
        self._at += timedelta(seconds=SECONDS_PER_MOVE)
        self.commits.append(Commit(self.id, self.table.version, self._at, actor, tuple(events)))
        self.table = fold(self.table, events)

    @property
    def _journey(self) -> Journey:
        assert isinstance(self.table.play, Journey)
        return self.table.play

    def _answer(self, success: Mapping[str, float]) -> Move:
        drawn, color = self._journey.card, self.table.waiting_for[0]
        pupil = self.table.seat(color).pupil
        assert drawn is not None
        assert pupil is not None
        card, is_right = card_of(drawn, self._pack), self._chance.random() < success[pupil]
        wrong = next((each for each in card.choices if each != card.answers[0]), WRONG_ANSWER)
        text = card.answers[0] if is_right else wrong
        self.answered[pupil, card.skill, is_right] += 1
        if not card.choices:
            self.typed.append((pupil, self.id, self.table.version, text))
        return AnswerCard(text, drawn.draw, color)


async def fill_year(
    database: Database,
    owner: str,
    pupils: Sequence[SeatedPupil],
    lessons: int = LESSONS_IN_A_YEAR,
    last_at: datetime | None = None,
    success: float | None = None,
) -> Answered:
    """One lesson a week, for pupils who are in a class. Returns a count of what they answered.

    Each pupil starts from a rate of `success`, or one of their own, and improves.
    The games name lessons that do not exist: progress does not read those.
    """
    chance, answered = random.Random(0), Answered()
    last_at = last_at or datetime.now(UTC) - timedelta(days=1)
    starting = {pupil.id: success or chance.uniform(0.35, 0.85) for pupil in pupils}
    for lesson in range(lessons):
        at = last_at - timedelta(weeks=lessons - 1 - lesson)
        rates = {pupil: rate + 0.15 * lesson / lessons for pupil, rate in starting.items()}
        games = []
        for first in range(0, len(pupils) - 1, TABLE_SIZE):
            seated = pupils[first : first + TABLE_SIZE]
            wanted, opens_at = ANSWERS_PER_PUPIL * len(seated), at
            while wanted > 0:  # a table that finishes plays again
                games.append(game := LessonGame(owner, seated, opens_at, chance))
                game.play(wanted, rates)
                wanted -= game.answered.total()
                opens_at = game.commits[-1].at
                answered += game.answered
        await store(database, games)
    return answered


async def store(database: Database, games: Sequence[LessonGame]) -> None:
    commits = [commit for game in games for commit in game.commits]
    milestones = [(it.stream_id, it.previous_version) for it in commits if has_milestone(it.events)]
    async with database.transaction(seconds=60) as transaction:
        await transaction.executemany(_COMMAND, [astuple(each.to_record()) for each in commits])
        await transaction.executemany(_MILESTONE, milestones)
        await transaction.executemany(_ANSWER, [row for game in games for row in game.typed])


def _accepted(decision: list[Event] | Refusal) -> list[Event]:
    if isinstance(decision, Refusal):
        raise ValueError(f"the rules refuse a pupil's command: {decision.message}")
    return decision
