"""Who is at which device (C6), and the teacher's groups (C7)."""

from domain.game import Event
from domain.lesson.commands import Dismiss, Free, Pick, Regroup, SendAway
from domain.lesson.events import DeviceSentAway, PupilFreed, PupilLeft, PupilsPicked, Regrouped
from domain.lesson.limits import MAX_DEVICES, MAX_PICKS_PER_DEVICE
from domain.lesson.state import AttendanceStatus, Lesson, LessonStatus
from domain.refusals import Refusal, RefusalCode

SENT_AWAY = Refusal.not_allowed(
    "SENT_AWAY", "A teacher has sent this device away from the lesson. Use another."
)
_NO_SUCH_DEVICE = Refusal.invalid(
    "NO_SUCH_DEVICE", "No device in the lesson has that number. Read `devices` again."
)


def decide_pick(lesson: Lesson, pick: Pick) -> list[Event] | Refusal:
    if lesson.has_sent_away(pick.device):
        return SENT_AWAY
    most = lesson.game.max_seats
    if not 1 <= len(set(pick.pupils)) == len(pick.pupils) <= most:
        return Refusal.invalid(
            "PUPILS_PER_DEVICE", f"Pick 1 to {most} pupils, each once.", limit=most
        )
    had = set(lesson.pupils_at(pick.device))
    added, dropped = set(pick.pupils) - had, had.difference(pick.pupils)
    if not (added or dropped):
        return []
    if lesson.is_locked and not added <= lesson.freed:
        return Refusal.not_allowed(
            "LESSON_LOCKED", "This lesson is locked. Ask the teacher to unlock it."
        )
    if not added.isdisjoint(lesson.present):
        return Refusal(
            RefusalCode.ALREADY_SEATED,
            "PUPIL_TAKEN",
            "One of those pupils is at another device. Pick again, or ask the teacher.",
        )
    if not dropped.isdisjoint(lesson.seated):
        return Refusal.not_allowed(
            "PUPIL_IS_PLAYING", "A pupil at this device is playing. Keep them in pupilIds."
        )
    return _check_room(lesson, pick) or [PupilsPicked(pick.device, pick.pupils)]


def _check_room(lesson: Lesson, pick: Pick) -> Refusal | None:
    device = lesson.devices.get(pick.device)
    if device is None and len(lesson.devices) >= MAX_DEVICES:
        return Refusal(
            RefusalCode.LIMIT_REACHED,
            "TOO_MANY_DEVICES",
            f"{MAX_DEVICES} devices have joined this lesson. Use one of those.",
            limit=MAX_DEVICES,
        )
    if device and device.picks >= MAX_PICKS_PER_DEVICE:
        return Refusal(
            RefusalCode.LIMIT_REACHED,
            "TOO_MANY_PICKS",
            f"This device has picked its pupils {MAX_PICKS_PER_DEVICE} times. Use another.",
            limit=MAX_PICKS_PER_DEVICE,
        )
    return None


def decide_free(lesson: Lesson, free: Free) -> list[Event]:
    return [] if free.pupil in lesson.freed else [PupilFreed(free.pupil)]


def decide_dismiss(lesson: Lesson, dismiss: Dismiss) -> list[Event]:
    is_absent = lesson.status_of(dismiss.pupil) is AttendanceStatus.ABSENT
    return [] if is_absent else [PupilLeft(dismiss.pupil)]


def decide_send_away(lesson: Lesson, command: SendAway) -> list[Event] | Refusal:
    device = lesson.device_numbered(command.device)
    if device is None:
        return _NO_SUCH_DEVICE
    return [] if lesson.has_sent_away(device) else [DeviceSentAway(device)]


def decide_regroup(lesson: Lesson, regroup: Regroup) -> list[Event] | Refusal:
    if lesson.status is not LessonStatus.GATHERING:
        return Refusal.wrong_phase(
            "LESSON_STARTED", "This lesson has started, and its tables are dealt. Play on."
        )
    size = lesson.choices.table_size if regroup.table_size is None else regroup.table_size
    if refusal := lesson.game.check_seats(size, "tableSize"):
        return refusal
    groups = tuple(filter(None, regroup.groups))
    named = [number for group in groups for number in group]
    if len(set(named)) < len(named):
        return Refusal.invalid("DEVICE_IN_TWO_GROUPS", "Name each device once at most.")
    sizes = {each.number: len(lesson.pupils_at(id_)) for id_, each in lesson.devices.items()}
    if not sizes.keys() >= set(named):
        return _NO_SUCH_DEVICE
    most = lesson.game.max_seats
    if any(sum(sizes[number] for number in group) > most for group in groups):
        return Refusal.invalid(
            "GROUP_TOO_LARGE", f"A table seats {most} pupils. Make smaller groups.", limit=most
        )
    is_same = (groups, size) == (lesson.groups, lesson.choices.table_size)
    return [] if is_same else [Regrouped(groups, size)]
