"""Lessons."""

from api.graphql.prices import Prices
from api.schema.common.parts import SchemaParts
from api.schema.lessons.mutations import LessonMutations
from api.schema.lessons.queries import LessonQueries, LessonSubscriptions

_PRICES = Prices(
    surcharges={
        "Query.lesson": 300,
        "Query.lessonInvitation": 300,
        "Query.myLesson": 300,
        "Query.lessons": 300,
        "Lesson.games": 2_000,
        "Attendance.lastAnswers": 20,
        "Seat.pupil": 10,
    },
    lengths={
        "Query.lessons": 50,
        "Lesson.pupils": 30,
        "Lesson.myPupils": 4,
        "Lesson.attendance": 30,
        "Lesson.tables": 12,
        "Lesson.changedTables": 12,
        "Lesson.games": 30,
        "Lesson.devices": 12,
        "Lesson.groups": 12,
        "Lesson.cardsToPerform": 4,
        "Attendance.lastAnswers": 3,
        "LessonDevice.pupils": 4,
        "LessonGroup.devices": 4,
        "LessonGroup.pupils": 4,
        "LessonTable.seats": 4,
        "CardToPerform.seats": 4,
    },
)

PARTS = SchemaParts(
    queries=[LessonQueries],
    mutations=[LessonMutations],
    subscriptions=[LessonSubscriptions],
    prices=_PRICES,
)
