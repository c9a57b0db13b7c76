"""The lesson as a kind of stream."""

from functools import reduce
from operator import or_
from typing import Any

from msgspec import json

from domain.aggregate import Aggregate
from domain.encoding import AnyOptions
from domain.lesson.events import EVENTS, LessonOpened
from domain.lesson.evolve import evolve

_Opened: Any = LessonOpened  # which holds the options of whichever game
_AnyEvent: Any = reduce(or_, (it for it in EVENTS if it is not LessonOpened), _Opened[AnyOptions])

LESSON = Aggregate(
    stream_type="lesson",
    event_types=EVENTS,
    decode=json.Decoder(tuple[_AnyEvent, ...]).decode,
    evolve=evolve,
)
