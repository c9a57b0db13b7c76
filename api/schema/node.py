"""Reading any object by its id alone, as Relay does to refetch one."""

from collections.abc import Awaitable, Callable
from typing import Annotated, NamedTuple, cast

import strawberry
from strawberry.types import get_object_definition

from api.context import Info
from api.graphql.prices import ROOT_FIELD, Prices
from api.schema.accounts.app_tokens import AppToken
from api.schema.challenges.types import Challenge
from api.schema.classes.school_class import Class
from api.schema.common.audiences import Audience
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.parts import SchemaParts
from api.schema.common.players import Player, load_player
from api.schema.common.pupils import Pupil
from api.schema.lessons.lesson import Lesson
from api.schema.play.game import Game
from api.schema.private_site import AUDIENCES
from api.schema.scopes import SCOPES
from api.schema.tournaments.tournament import Tournament
from domain.actors import PlayerId
from services.runtime.errors import Refused
from services.runtime.ids import is_id


@strawberry.interface(description="An object that `node` can find. No other has its id.")
class Node:
    id: strawberry.ID = described("Opaque, and never changes.")

    @classmethod
    def resolve_type(cls, found: object, *_: object) -> str:
        return get_object_definition(found, strict=True).name


async def _game(info: Info, id: str, viewer: PlayerId | None) -> Game | None:
    view = await info.context.services.play.games.find(id, viewer, is_invited=False)
    return Game(view=view) if view else None


async def _player(info: Info, id: str, _viewer: PlayerId | None) -> Player | None:
    player = await load_player(info, id)
    return None if player.is_erased else player


async def _tournament(info: Info, id: str, viewer: PlayerId | None) -> Tournament | None:
    view = await info.context.services.tournaments.watching.find(id, viewer, is_invited=False)
    return Tournament.of(view) if view else None


async def _lesson(info: Info, id: str, viewer: PlayerId | None) -> Lesson | None:
    view = await info.context.services.lessons.queries.find(id, viewer)
    return Lesson.whole(info, view) if view else None


async def _class(info: Info, id: str, viewer: PlayerId | None) -> Class | None:
    found = await info.context.services.classes.directory.taught(id, viewer)
    return Class.of(found) if found else None


async def _pupil(info: Info, id: str, viewer: PlayerId | None) -> Pupil | None:
    directory = info.context.services.classes.directory
    pupil = await directory.taught_pupil(id, viewer) if viewer else None
    return Pupil.of(pupil, for_teacher=True) if pupil else None


async def _challenge(info: Info, id: str, viewer: PlayerId | None) -> Challenge | None:
    own = await info.context.services.challenges.updates.of(viewer) if viewer else []
    return next((Challenge.of(each) for each in own if each.id == id), None)


async def _app_token(info: Info, id: str, viewer: PlayerId | None) -> AppToken | None:
    own = await info.context.services.accounts.apps.owned_by(viewer) if viewer else []
    return next((AppToken.of(each) for each in own if each.id == id), None)


class _Lookup(NamedTuple):
    field: str  # whoever may not use this one finds nothing
    find: Callable[[Info, str, PlayerId | None], Awaitable[object]]


# An id does not tell its type, so these are tried in turn.
_LOOKUPS: dict[type, _Lookup] = {
    Game: _Lookup("Query.game", _game),
    Player: _Lookup("Query.player", _player),
    Tournament: _Lookup("Query.tournament", _tournament),
    Lesson: _Lookup("Query.lesson", _lesson),
    Class: _Lookup("Query.class", _class),
    Pupil: _Lookup("Query.class", _pupil),
    Challenge: _Lookup("Query.myChallenges", _challenge),
    AppToken: _Lookup("Query.myAppTokens", _app_token),
}

# Not by inheritance, so that no type can be a Node without a lookup.
for _type in _LOOKUPS:
    _definition = get_object_definition(_type, strict=True)
    _definition.interfaces.append(get_object_definition(Node, strict=True))
    _definition.is_type_of = lambda *_: True  # a Profile may stand in for a Player


async def _may_use(info: Info, field: str) -> bool:
    """The checks that an operation with that field would have passed."""
    context = info.context
    audience = AUDIENCES[field] if context.services.site.is_private else Audience.ANYBODY
    try:
        await context.require_scopes({field: SCOPES.get(field)})
        if audience is Audience.MEMBERS:
            await context.require_member()
    except Refused:
        return False
    return audience is not Audience.NOBODY


@strawberry.type
class NodeQueries:
    @resolver
    async def node(
        self, info: Info, id: Annotated[strawberry.ID, argument("The object.")]
    ) -> Node | None:
        """Null unless the query for its own type, with no invite code, would give it to the viewer.
        A pupil is given only to their teachers.
        """
        if not is_id(id):
            return None
        viewer = await info.context.viewer()
        for field, find in _LOOKUPS.values():
            if await _may_use(info, field) and (found := await find(info, id, viewer)):
                return cast("Node", found)
        return None


PARTS = SchemaParts(
    queries=[NodeQueries], prices=Prices(surcharges={"Query.node": ROOT_FIELD * len(_LOOKUPS)})
)
