"""What happens in a lesson. A pupil is an opaque id, and a device is the id of its player."""

from enum import StrEnum
from typing import Generic

from domain.actors import PlayerId
from domain.game import Event, OptionsT, Stored
from domain.table.organized import TableSetup


class Choices(Stored, frozen=True, omit_defaults=True):
    """What the teacher chose, beside the options of the tables."""

    table_size: int
    minutes: int | None = None
    is_review: bool = False


class EndReason(StrEnum):
    ASKED = "ASKED"  # by a teacher, or by the erasure of the class or of its cards
    TIME_UP = "TIME_UP"
    FORGOTTEN = "FORGOTTEN"
    TABLE_LIMIT = "TABLE_LIMIT"


class LessonOpened(Event, Generic[OptionsT], frozen=True):
    class_id: str
    host: PlayerId  # the class's owner
    setup: TableSetup[OptionsT]
    choices: Choices


class PupilsPicked(Event, frozen=True):
    """These are now all the pupils at the device."""

    device: PlayerId
    pupils: tuple[str, ...]


class PupilFreed(Event, frozen=True):
    pupil: str


class PupilLeft(Event, frozen=True):
    """A bot takes their seat, if they have one."""

    pupil: str


class DeviceSentAway(Event, frozen=True):
    device: PlayerId


class Regrouped(Event, frozen=True):
    groups: tuple[tuple[int, ...], ...]  # devices' numbers
    table_size: int


class LessonLocked(Event, frozen=True):
    pass


class LessonUnlocked(Event, frozen=True):
    pass


class LessonStarted(Event, frozen=True):
    pass


class LessonPaused(Event, frozen=True):
    pass


class LessonResumed(Event, frozen=True):
    pass


class LessonEnded(Event, frozen=True):
    reason: EndReason


class TableDealt(Event, frozen=True):
    number: int
    pupils: tuple[str, ...]  # clockwise from RED


class TableEnded(Event, frozen=True):
    number: int


class TablesChecked(Event, frozen=True):
    """Every table has been found as the lesson wants it."""


EVENTS: tuple[type[Event], ...] = (
    LessonOpened,
    PupilsPicked,
    PupilFreed,
    PupilLeft,
    DeviceSentAway,
    Regrouped,
    LessonLocked,
    LessonUnlocked,
    LessonStarted,
    LessonPaused,
    LessonResumed,
    LessonEnded,
    TableDealt,
    TableEnded,
    TablesChecked,
)
