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
from faults.organizers.record import ClassRecord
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
    """A game counts once it has ended."""
    tries = [
        each
        for each in record.tries
        if each.game_id in ended and not losses.has_lost(each.game_id, each.at)
    ]
    tried = Counter(each.pupil for each in tries)
    passed = Counter(each.pupil for each in tries if each.passed)
    shown = {each["pupil"]["id"]: (each["passed"], each["tried"]) for each in progress}
    for pupil in sorted(shown.keys() | tried.keys()):
        if shown.get(pupil) != (counted := (passed[pupil], tried[pupil])):
            detail = f"has {shown.get(pupil)} passed and tried, and the devices counted {counted}"
            yield Violation(Kind.MISCOUNTED, f"class {record.id}: pupil {pupil} {detail}")
