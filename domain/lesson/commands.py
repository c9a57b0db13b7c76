"""What may be asked of a lesson."""

from domain.actors import PlayerId
from domain.game import Intent
from domain.lesson.events import Choices
from domain.table.commands import Create


class Open(Intent, frozen=True):
    class_id: str
    table: Create  # what each of its tables is like
    choices: Choices


# From a device.


class Pick(Intent, frozen=True):
    device: PlayerId
    pupils: tuple[str, ...]


# From a teacher.


class Regroup(Intent, frozen=True):
    groups: tuple[tuple[int, ...], ...]
    table_size: int | None = None


class Free(Intent, frozen=True):
    pupil: str


class Dismiss(Intent, frozen=True):
    pupil: str


class SendAway(Intent, frozen=True):
    device: int


class Lock(Intent, frozen=True):
    pass


class Unlock(Intent, frozen=True):
    pass


class Start(Intent, frozen=True):
    pass


class Pause(Intent, frozen=True):
    pass


class Resume(Intent, frozen=True):
    pass


class End(Intent, frozen=True):
    pass


# From the server.


class Tick(Intent, frozen=True):
    """Does whatever the time has come for."""


class NoteEnded(Intent, frozen=True):
    tables: tuple[int, ...]


class NoteChecked(Intent, frozen=True):
    pass


TeacherCommand = Regroup | Free | Dismiss | SendAway | Lock | Unlock | Start | Pause | Resume | End
Command = Pick | TeacherCommand | Tick | NoteEnded | NoteChecked
