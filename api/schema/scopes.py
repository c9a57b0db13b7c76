"""Which scope lets an app's token use which field. A root field that is not here has none."""

from collections.abc import Awaitable

from cachetools import LRUCache
from graphql import GraphQLSchema
from strawberry.types import get_object_definition
from strawberry.utils.str_converters import to_camel_case

from api.context import Context
from api.graphql.operations import Operation
from api.graphql.selected_fields import selected_fields
from api.schema.play.move_mutations import MOVE_MUTATIONS
from api.schema.registry import GAMES
from services.accounts.scopes import Scope

CACHED_OPERATIONS = 1_000
MOVE_FIELDS = [
    f"Mutation.{to_camel_case(field.name)}"
    for moves in MOVE_MUTATIONS
    for field in get_object_definition(moves, strict=True).fields
]

_ROOTS = ("Query.", "Mutation.", "Subscription.")
_NOT_FOR_APPS = {"Colleague.login"}  # though a scope reaches its type
_FIELDS = {
    Scope.READ: {
        "Query": """node me player now game games gameFeed lostSeat invitation myTicket leaderboard
            standing ratingHistory seasons statistics playerRecord myChallenges takesChallenges
            botsOnline tournament tournamentInvitation publicTournaments myTournaments
            mayHostPublicTournaments site sitePage""",
        "Subscription": """gameUpdates gameFeedUpdates tableUpdates lobbyUpdates gamesToWatch
            myGames myUpdates ticketUpdates leaderboardUpdates
            challengeUpdates botsOnlineUpdates tournamentUpdates myTournamentEntry
            publicTournamentUpdates siteUpdates""",
    },
    Scope.PLAY: {
        "Mutation": """createGame joinGame startGame leaveGame addBot removePlayer pauseGame
            resumeGame endGame rematch quickMatch playWithBots cancelQuickMatch say nameSeat
            challenge acceptChallenge declineChallenge joinTournament leaveTournament""",
    },
    Scope.ORGANIZE: {
        "Mutation": """createTournament startTournament endTournament addTournamentBot
            removeEntrant endTournamentGame stopRepeatingTournament""",
    },
    Scope.TEACH: {
        "Query": """class myClasses pupilPictures pupilNames lesson lessonInvitation myLesson
            lessons""",
        "Mutation": """createClass updateClass deleteClass addPupils renamePupil setPupilLevel
            setPupilPicture erasePupil readPupilList overruleAnswer openLesson joinLesson
            regroupLesson startLesson pauseLesson resumeLesson endLesson lockLesson unlockLesson
            freePupil handSeatToBot sendDeviceAway passTurn""",
        "Subscription": "lessonUpdates",
        "Seat": "pupil",
    },
}

SCOPES: dict[str, Scope] = {
    **{
        f"{type_name}.{field}": scope
        for scope, types in _FIELDS.items()
        for type_name, fields in types.items()
        for field in fields.split()
    },
    **dict.fromkeys(MOVE_FIELDS, Scope.PLAY),
    **{field: scope for game in GAMES for field, scope in game.scopes.items()},
}


def is_root_field(field: str) -> bool:
    """Introspection's do not count."""
    return field.startswith(_ROOTS) and ".__" not in field


class ScopeGuard:
    """Refuses a whole operation, before any of it runs, if one of its fields is out of scope."""

    def __init__(self, schema: GraphQLSchema) -> None:
        self._schema = schema
        self._needs: LRUCache[object, dict[str, Scope | None]] = LRUCache(CACHED_OPERATIONS)

    def __call__(self, operation: Operation, context: Context) -> Awaitable[None] | None:
        return context.require_scopes(self._needed_by(operation)) if context.is_app else None

    def _needed_by(self, operation: Operation) -> dict[str, Scope | None]:
        key = (operation.digest, operation.name)
        if key not in self._needs:
            self._needs[key] = {
                field: SCOPES.get(field)
                for field in sorted(selected_fields(self._schema, operation))
                if field in SCOPES or field in _NOT_FOR_APPS or is_root_field(field)
            }
        return self._needs[key]
