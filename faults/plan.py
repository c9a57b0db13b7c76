"""Which faults strike, in what order and for how long. It follows from the seed alone."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count
from random import Random
from typing import NamedTuple

COMPANION_CHANCE = 0.4
LASTING_CHANCE = 0.5
CALM_SECONDS = (1.0, 2.0)
MONTH = 31 * 24 * 60 * 60
CLOCK_ERRORS = (12, -12, MONTH, -MONTH)


class Fault(StrEnum):
    REPLICA_KILLED = "replica_killed"
    REPLICA_FROZEN = "replica_frozen"
    REPLICA_CLOCK_WRONG = "replica_clock_wrong"
    ROLLING_RESTART = "rolling_restart"
    ROLLING_UPGRADE = "rolling_upgrade"
    POSTGRES_CRASHED = "postgres_crashed"
    POSTGRES_CUT = "postgres_cut"
    POSTGRES_ANSWERS_DROPPED = "postgres_answers_dropped"
    POSTGRES_FAILED_OVER = "postgres_failed_over"
    POSTGRES_CLOCK_WRONG = "postgres_clock_wrong"
    REDIS_KILLED = "redis_killed"
    REDIS_FLUSHED = "redis_flushed"
    REDIS_CUT = "redis_cut"
    CLIENT_ANSWERS_DROPPED = "client_answers_dropped"
    CLIENT_FLOOD = "client_flood"

    @property
    def target(self) -> str:
        return self.partition("_")[0]


# A freeze or a cut outlasts the 3 seconds for which clients and replicas wait for an answer.
_SECONDS = {
    Fault.REPLICA_KILLED: (0.5, 2.0),
    Fault.REPLICA_FROZEN: (3.5, 6.0),
    Fault.REPLICA_CLOCK_WRONG: (2.0, 5.0),
    Fault.POSTGRES_CLOCK_WRONG: (2.0, 5.0),
    Fault.POSTGRES_FAILED_OVER: (0.5, 2.0),  # by which the standby is late
    Fault.POSTGRES_CRASHED: (0.0, 3.0),
    Fault.POSTGRES_CUT: (3.5, 5.0),
    Fault.REDIS_KILLED: (0.5, 3.0),
    Fault.REDIS_CUT: (3.5, 6.0),
}
CLOCK_FAULTS = (Fault.REPLICA_CLOCK_WRONG, Fault.POSTGRES_CLOCK_WRONG)
# What fails during a restart or an upgrade must be its own doing. A failover replaces Postgres, and
# a replica that starts while Postgres's clock is wrong has no way to know.
ALONE = (
    Fault.ROLLING_RESTART,
    Fault.ROLLING_UPGRADE,
    Fault.POSTGRES_FAILED_OVER,
    Fault.POSTGRES_CLOCK_WRONG,
)


class Blow(NamedTuple):
    fault: Fault
    seconds: float  # until it is mended
    clock_error: int = 0  # seconds ahead
    lasts: bool = False  # the clock stays wrong afterwards

    def __str__(self) -> str:
        error = f" by {self.clock_error:+} s" if self.clock_error else ""
        length = f" for {self.seconds:.1f} s" if self.seconds else ""
        return self.fault + error + (" for good" if self.lasts else length)


class Step(NamedTuple):
    round: int
    calm_seconds: float  # before it
    blows: tuple[Blow, ...]  # at once


def plan(seed: int, faults: Sequence[Fault]) -> Iterator[Step]:
    """Each round has every fault once. In the first they come alone; later, some bring another."""
    random = Random(seed)

    def blow(fault: Fault) -> Blow:
        seconds = random.uniform(*_SECONDS.get(fault, (0, 0)))
        error = random.choice(CLOCK_ERRORS) if fault in CLOCK_FAULTS else 0
        lasts = fault is Fault.REPLICA_CLOCK_WRONG and random.random() < LASTING_CHANCE
        return Blow(fault, seconds, error, lasts)

    for round_ in count():
        order = random.sample(faults, len(faults))
        if round_ == 0:  # such a run begins on the last release
            order.sort(key=lambda fault: fault is not Fault.ROLLING_UPGRADE)
        for fault in order:
            blows = [blow(fault)]
            companions = [other for other in faults if _go_together(fault, other)]
            if round_ and companions and random.random() < COMPANION_CHANCE:
                blows.append(blow(random.choice(companions)))
            yield Step(round_, random.uniform(*CALM_SECONDS), tuple(blows))


def _go_together(one: Fault, other: Fault) -> bool:
    return one.target != other.target and one not in ALONE and other not in ALONE
