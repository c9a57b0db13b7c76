"""A class, as its teachers see it."""

import asyncio
from datetime import date, datetime
from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.classes.progress import (
    FIRST,
    MAX_LISTED,
    OftenMissedCard,
    PupilProgress,
    WeekProgress,
)
from api.schema.classes.progress_sheet import progress_sheet
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.downloads import Download
from api.schema.common.players import Player, load_player
from api.schema.common.pupils import Pupil
from infra.stores.classes import SchoolClass
from services.accounts.names import Language
from services.classes.pictures import PICTURES
from services.classes.progress import ClassReport
from services.runtime.errors import require_between

Since = Annotated[date | None, argument("The first day, in the class's time zone.")]
Until = Annotated[date | None, argument("The last day, which is included.")]


@strawberry.type(description="A teacher of a class, besides its owner.")
class Colleague:
    player: Player = described("Who they are.")
    login: str | None = described("Null for all but the owner, who added them by it.")


@strawberry.type(description="A teacher's class. Only its teachers can see it.")
class Class:
    stored: strawberry.Private[SchoolClass]
    reports: strawberry.Private[dict[object, ClassReport]]
    reading: strawberry.Private[asyncio.Lock]
    id: strawberry.ID = described("Opaque, and never changes.")
    name: str = described("As a teacher gave it.")
    time_zone: str = described("In which its days begin, such as `Europe/Paris`.")
    last_used_at: datetime = described(
        "When it last had a lesson, or else was made. It is erased 13 months after that."
    )

    @resolver
    async def is_mine(self, info: Info) -> bool:
        """Whether the viewer owns it, and so may delete it and choose its colleagues."""
        return self.stored.owner == await info.context.viewer()

    @resolver
    async def owner(self, info: Info) -> Player:
        """Who made it."""
        return await load_player(info, self.stored.owner)

    @resolver
    async def colleagues(self, info: Info) -> list[Colleague]:
        """Its other teachers, oldest first."""
        logins = {}
        if self.stored.colleagues and self.stored.owner == await info.context.viewer():
            logins = await info.context.services.classes.directory.logins(self.stored)
        return [
            Colleague(player=await load_player(info, player), login=logins.get(player))
            for player in self.stored.colleagues
        ]

    @resolver
    async def pupils(self, info: Info) -> list[Pupil]:
        """In the order in which they were given."""
        pupils = await info.context.services.classes.directory.pupils_of(self.stored.id)
        return [Pupil.of(pupil, for_teacher=True) for pupil in pupils]

    @resolver
    async def progress(
        self,
        info: Info,
        since: Since = None,
        until: Until = None,
        pupil_id: Annotated[strawberry.ID | None, argument("For this pupil alone.")] = None,
    ) -> list[PupilProgress]:
        """For every pupil, in the same order. A game counts once it has ended, or been aborted,
        and belongs to the day on which it began.
        """
        report = await self._report(info, since, until, pupil_id)
        return [PupilProgress(tally=each.total, report=each) for each in report.pupils]

    @resolver
    async def weeks(
        self, info: Info, since: Since = None, until: Until = None
    ) -> list[WeekProgress]:
        """All the pupils together, in each week that had a card, oldest first."""
        weeks = await (await self._report(info, since, until)).weeks()
        return [WeekProgress(tally=tally, monday=monday) for monday, tally in weeks.items()]

    @resolver
    async def most_missed(
        self,
        info: Info,
        since: Since = None,
        until: Until = None,
        first: Annotated[int, FIRST] = 10,
    ) -> list[OftenMissedCard]:
        """The cards that most pupils have missed."""
        require_between("first", first, 0, MAX_LISTED)
        report = await self._report(info, since, until)
        return [OftenMissedCard.of(tally) for tally in (await report.most_missed())[:first]]

    @resolver
    async def progress_csv(
        self,
        info: Info,
        since: Since = None,
        until: Until = None,
        language: Annotated[Language, argument("Of the header. FR has semicolons.")] = Language.FR,
    ) -> Download:
        """`progress` as a file, with a row for each pupil and skill."""
        return progress_sheet(await self._report(info, since, until), language)

    async def _report(
        self, info: Info, since: date | None, until: date | None, pupil: str | None = None
    ) -> ClassReport:
        """Fields with the same dates share one reading."""
        async with self.reading:
            if (since, until, pupil) not in self.reports:
                progress = info.context.services.classes.progress
                self.reports[since, until, pupil] = await progress.of(
                    self.stored, since, until, pupil
                )
        return self.reports[since, until, pupil]

    @classmethod
    def of(cls, stored: SchoolClass) -> Self:
        return cls(
            stored=stored,
            reports={},
            reading=asyncio.Lock(),
            id=strawberry.ID(stored.id),
            name=stored.name,
            time_zone=stored.time_zone,
            last_used_at=stored.used_at,
        )


async def _taught(info: Info, id: Annotated[strawberry.ID, argument("The class.")]) -> Class | None:
    found = await info.context.services.classes.directory.taught(id, await info.context.viewer())
    return Class.of(found) if found else None


@strawberry.type
class ClassQueries:
    taught: Class | None = described(
        "Null unless the viewer teaches it.", name="class", resolver=_taught
    )

    @resolver
    async def my_classes(self, info: Info) -> list[Class]:
        """Those that the viewer teaches, newest first."""
        viewer = await info.context.viewer()
        taught = await info.context.services.classes.directory.taught_by(viewer) if viewer else []
        return [Class.of(each) for each in taught]

    @resolver
    def pupil_pictures(self) -> list[str]:
        """The 60 emoji that a pupil may have."""
        return list(PICTURES)
