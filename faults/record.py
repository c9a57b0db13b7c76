"""What the clients sent and were told. An event is kept as two numbers, so a long run is small."""

from array import array
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, TypeAlias

from msgspec import Struct, field

from faults.organizers.record import OrganizedRecord

Json: TypeAlias = dict[str, Any]

# The fields of events that are compared with the log, by their names there.
DETAILS = ("quarter_turns", "die", "steps")
READ_AGAIN = "VERSION_CONFLICT"  # ends a stream whose last events the database has lost


def fingerprint(event_type: str, at: datetime, fields: Mapping[str, Any]) -> int:
    """Its time, to the microsecond, tells an event from another that took its version."""
    return hash((event_type, at, *(str(fields.get(name)) for name in DETAILS)))


class Outcome(StrEnum):
    UNANSWERED = "unanswered"
    ACCEPTED = "accepted"
    REFUSED = "refused"
    ERROR = "error"


class Sent(Struct, gc=False):
    """A command up to one answer. Sent again after that, it has another entry with the same id."""

    name: str
    player: str
    command_id: str
    seen_version: int  # at which it was a legal move
    due_at: float  # when its player learned that it had to act
    first_replica: int  # where its player was then
    seen_event: int = 0  # the fingerprint of the one at `seen_version`
    expects_version: bool = False
    tries: int = 0
    first_tried_at: datetime | None = None
    last_tried_at: datetime | None = None
    outcome: Outcome = Outcome.UNANSWERED
    cause: str = ""  # of a refusal or an error
    sent_at: float = 0.0
    settled_at: float = 0.0
    last_replica: int = -1
    version: int = 0
    events: tuple[int, ...] = ()


class Resumption(Struct, frozen=True, gc=False):
    """Two updates in a row that came over different connections."""

    left_replica: int
    last_heard_at: float
    heard_again_at: float


class Watch(Struct):
    """All that one watcher was given of one game, over any number of connections."""

    watcher: str
    versions: "array[int]" = field(default_factory=lambda: array("q"))
    events: "array[int]" = field(default_factory=lambda: array("q"))
    resumptions: list[Resumption] = []
    error: str = ""
    most_ahead: timedelta = timedelta()  # an event's time, of its arrival


class Until(StrEnum):
    GAME_ENDS = "the game ends"
    CARD_IS_SETTLED = "the card is settled"
    ALWAYS = "always"


class Disclosure(Struct, frozen=True):
    """A secret that somebody was shown. Only the log can say whether it was still one."""

    viewer: str
    what: str
    at: datetime
    secret_until: Until
    draw: int | None = None


class GameRecord(Struct):
    setup: str
    id: str | None = None
    players: list[str] = []
    commands: list[Sent] = []
    watches: list[Watch] = []
    disclosures: list[Disclosure] = []
    secrets_withheld: int = 0


class Record(Struct):
    games: list[GameRecord] = []
    tokens: set[str] = set()
    retries: Counter[str] = field(default_factory=Counter)  # of requests, by cause
    floods: list[int] = []  # how many requests of each were accepted
    organized: OrganizedRecord = field(default_factory=OrganizedRecord)

    def commands(self) -> list[Sent]:
        return [sent for game in self.games for sent in game.commands]

    def watches(self) -> list[Watch]:
        return [watch for game in self.games for watch in game.watches]

    def events_watched(self) -> int:
        return sum(len(watch.events) for watch in self.watches())
