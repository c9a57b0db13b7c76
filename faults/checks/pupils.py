"""A class's progress, as its teacher reads it, equals what its devices counted."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random

from faults.checks.losses import Losses
from faults.checks.violation import Kind, Violation
from faults.clients.client import Client
from faults.clients.conditions import Conditions
from faults.clients.connections import Rejected
from faults.organizers import documents
from faults.organizers.gathering import ORIGIN, accepted
from faults.organizers.record import ClassRecord, Mark
from faults.record import Json


async def compare(conditions: Conditions, ended: Set[str], losses: Losses) -> list[Violation]:
    found: list[Violation] = []
    for record in conditions.record.organized.classes:
        teacher = Client(conditions, Random(0), ORIGIN)
        teacher.token = record.teachers_token
        try:
            progress = (await accepted(teacher, documents.PROGRESS, id=record.id))["progress"]
            found += miscounted(record, progress, ended, losses)
        except Rejected as error:
            if not losses.has_failed_over(record.began_at, time.monotonic()):
                found.append(Violation(Kind.FAILED, f"class {record.id}: {error}"))
        finally:
            await teacher.disconnect()
    return found


def miscounted(
    record: ClassRecord, progress: Sequence[Json], ended: Set[str], losses: Losses
) -> Iterator[Violation]:
    """A game counts once it has ended. If a card was then in play, no device saw its verdicts."""
    counts = Counter(
        (each.pupil, each.mark)
        for each in record.marks
        if each.game_id in ended and not losses.has_lost(each.game_id, each.at)
    )
    shown = {each["pupil"]["id"]: (each["tried"], each["passed"]) for each in progress}
    for pupil in sorted(shown.keys() | {pupil for pupil, _ in counts}):
        tried, passed = shown.get(pupil, (0, 0))
        answered, won, missed = (counts[pupil, mark] for mark in Mark)
        if tried != answered or not won <= passed <= answered - missed:
            detail = (
                f"pupil {pupil} has {tried} tried and {passed} passed, and the devices counted"
                f" {answered} answered, {won} passed and {missed} missed"
            )
            yield Violation(Kind.MISCOUNTED, f"class {record.id}: {detail}")
