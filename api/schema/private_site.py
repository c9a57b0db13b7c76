"""Who may use which root field on a private site. One that is not listed here is refused."""

from collections.abc import Awaitable

from cachetools import LRUCache
from graphql import GraphQLSchema

from api.context import Context
from api.graphql.operations import Operation
from api.graphql.selected_fields import selected_fields
from api.schema.common.audiences import Audience
from api.schema.registry import GAMES
from api.schema.scopes import CACHED_OPERATIONS, MOVE_FIELDS, ScopeGuard, is_root_field
from services.runtime.errors import Refused
from services.site.state import PRIVATE_SITE

_FIELDS = {
    Audience.ANYBODY: {
        "Query": """site sitePage now me myAccount myData myAppTokens myBots game games invitation
            lostSeat class myClasses pupilPictures
            lesson lessons lessonInvitation myLesson tournament tournamentInvitation myTournaments
            mayHostPublicTournaments node myConduct moderation""",
        "Mutation": """signInAsGuest register signIn recoverAccount changePassword
            renewRecoveryCode renewToken signOut drawName blockPlayer unblockPlayer deleteMe
            revokeAppToken joinGame startGame leaveGame addBot removePlayer pauseGame resumeGame
            endGame rematch say nameSeat joinLesson joinTournament
            leaveTournament report acknowledgeConduct""",
        "Subscription": """siteUpdates gameUpdates tableUpdates myGames myUpdates lessonUpdates
            tournamentUpdates myTournamentEntry conductUpdates""",
    },
    Audience.MEMBERS: {
        "Query": "player pupilNames",
        "Mutation": """createGame createAppToken createBot revokeBot
            createClass updateClass deleteClass addPupils renamePupil
            setPupilLevel setPupilPicture erasePupil addColleague removeColleague readPupilList
            overruleAnswer openLesson regroupLesson startLesson pauseLesson resumeLesson endLesson
            lockLesson unlockLesson freePupil handSeatToBot sendDeviceAway passTurn
            createTournament startTournament endTournament addTournamentBot removeEntrant
            endTournamentGame stopRepeatingTournament dismissReport warn mute unmute ban unban
            abortGame voidRatings""",
        "Subscription": "reportQueue",
    },
    Audience.NOBODY: {
        "Query": """gameFeed myTicket leaderboard standing ratingHistory seasons statistics
            playerRecord myChallenges takesChallenges botsOnline publicTournaments""",
        "Mutation": """quickMatch playWithBots cancelQuickMatch challenge acceptChallenge
            declineChallenge setTakesChallenges""",
        "Subscription": """gameFeedUpdates lobbyUpdates gamesToWatch ticketUpdates
            leaderboardUpdates challengeUpdates botsOnlineUpdates publicTournamentUpdates""",
    },
}

AUDIENCES: dict[str, Audience] = dict.fromkeys(MOVE_FIELDS, Audience.ANYBODY) | {
    f"{type_name}.{field}": audience
    for audience, types in _FIELDS.items()
    for type_name, fields in types.items()
    for field in fields.split()
}
AUDIENCES |= {field: audience for game in GAMES for field, audience in game.audiences.items()}


class PrivateSiteGuard:
    """Takes the place of `ScopeGuard`, which it asks first. A public site pays nothing for it."""

    def __init__(self, schema: GraphQLSchema) -> None:
        self._schema = schema
        self._scopes = ScopeGuard(schema)
        self._audiences: LRUCache[object, Audience] = LRUCache(CACHED_OPERATIONS)

    def __call__(self, operation: Operation, context: Context) -> Awaitable[None] | None:
        audience = self._audience_of(operation)
        if audience is Audience.ANYBODY:
            return self._scopes(operation, context)
        return self._check(audience, operation, context)

    async def _check(self, audience: Audience, operation: Operation, context: Context) -> None:
        if audience is Audience.NOBODY:
            raise Refused(PRIVATE_SITE)
        if checking := self._scopes(operation, context):
            await checking
        await context.require_member()

    def _audience_of(self, operation: Operation) -> Audience:
        key = (operation.digest, operation.name)
        if key not in self._audiences:
            roots = filter(is_root_field, selected_fields(self._schema, operation))
            audiences = (AUDIENCES.get(field, Audience.NOBODY) for field in roots)
            self._audiences[key] = max(audiences, default=Audience.ANYBODY)
        return self._audiences[key]
