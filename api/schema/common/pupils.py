"""Pupils, as their teachers and a lesson's devices see them."""

from typing import Self

import strawberry

from api.schema.common.descriptions import described
from infra.stores import classes


@strawberry.type(description="A child in a class. A pupil has no login.")
class Pupil:
    id: strawberry.ID = described("Opaque, and never changes.")
    name: str = described("A first name, with as much of the last as tells two pupils apart.")
    picture: str = described("An emoji, which no other pupil of the class has.")
    level: int | None = described("From 1 to 3. Null for any level, and for all but a teacher.")

    @classmethod
    def of(cls, pupil: classes.Pupil, *, for_teacher: bool) -> Self:
        return cls(
            id=strawberry.ID(pupil.id),
            name=pupil.name,
            picture=pupil.picture,
            level=pupil.level if for_teacher else None,
        )
