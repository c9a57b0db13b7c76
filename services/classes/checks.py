"""What a class and its pupils may be called."""

from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

from domain.names import is_name
from domain.refusals import Refusal, RefusalCode
from services.classes.names import repeated, shortened, split_names
from services.packs.sheets.text import tidy

MAX_PUPILS = 60
MAX_CLASS_NAME_LENGTH = 60
MAX_PUPIL_NAME_LENGTH = 40
MAX_FULL_NAME_LENGTH = 200

TOO_MANY_PUPILS = Refusal(
    RefusalCode.LIMIT_REACHED,
    "TOO_MANY_PUPILS",
    f"A class has {MAX_PUPILS} pupils at most. Make a second class.",
    limit=MAX_PUPILS,
)
_BAD_NAME = Refusal.invalid(
    "INVALID_PUPIL_NAME",
    f"Give each pupil a first name of 1 to {MAX_PUPIL_NAME_LENGTH} printable characters.",
    limit=MAX_PUPIL_NAME_LENGTH,
)

time_zones = cache(available_timezones)


def class_name(text: str) -> str | Refusal:
    name = " ".join(text.split())
    if is_name(name, MAX_CLASS_NAME_LENGTH):
        return name
    return Refusal.invalid(
        "INVALID_CLASS_NAME",
        f"Give the class a name of 1 to {MAX_CLASS_NAME_LENGTH} printable characters.",
        limit=MAX_CLASS_NAME_LENGTH,
    )


def check_time_zone(name: str) -> Refusal | None:
    if name in time_zones():
        return None
    return Refusal.invalid("NO_SUCH_TIME_ZONE", "Give a time zone such as Europe/Paris.")


def kept_names(given: Sequence[str], existing: Sequence[str] = ()) -> list[str] | Refusal:
    """C3: what would be kept of each. They are not yet checked."""
    if any(len(text) > MAX_FULL_NAME_LENGTH for text in given):
        return _BAD_NAME
    return shortened(split_names([tidy(text) for text in given]), existing)


def pupil_names(given: Sequence[str], existing: Sequence[str] = ()) -> list[str] | Refusal:
    """The names under which those pupils join the others."""
    if len(given) + len(existing) > MAX_PUPILS:
        return TOO_MANY_PUPILS
    names = kept_names(given, existing)
    if isinstance(names, Refusal):
        return names
    if not all(is_name(name, MAX_PUPIL_NAME_LENGTH) for name in names):
        return _BAD_NAME
    if any(repeats := repeated(names, existing)):
        return Refusal.invalid(
            "PUPIL_NAME_TAKEN",
            f"Name {repeats.index(True) + 1} is also another pupil's. Add their last names.",
        )
    return names
