"""Reports, sanctions and the moderators' console."""

from api.graphql.prices import ROOT_FIELD, Prices
from api.schema.common.parts import SchemaParts
from api.schema.moderation.actions import ModeratorMutations
from api.schema.moderation.console import ConsoleQueries, ConsoleSubscriptions
from api.schema.moderation.reporting import ConductMutations, ConductQueries, ConductSubscriptions
from services.safety.news import MAX_LISTED, MAX_QUEUED

_READS = """Conduct.isGuest Moderation.reports Moderation.report Moderation.game
    Moderation.player Moderation.liveGames Moderation.record PlayerFile.pastNames
    PlayerFile.games PlayerFile.reports PlayerFile.sanctions Report.game Report.turns"""

PARTS = SchemaParts(
    queries=[ConductQueries, ConsoleQueries],
    mutations=[ConductMutations, ModeratorMutations],
    subscriptions=[ConductSubscriptions, ConsoleSubscriptions],
    prices=Prices(
        surcharges={
            **dict.fromkeys(_READS.split(), ROOT_FIELD),
            "Moderation.findPlayers": 20_000,  # these two read every player
            "Moderation.load": 20_000,
            "Conduct.wait": 5_000,
            "PlayerFile.wait": 5_000,
        },
        lengths={
            "Conduct.sanctions": MAX_LISTED,
            "Conduct.reports": MAX_LISTED,
            "Moderation.reports": MAX_QUEUED,
            "Moderation.findPlayers": MAX_LISTED,
            "Moderation.liveGames": 100,
            "Moderation.record": 100,
            "PlayerFile.pastNames": MAX_LISTED,
            "PlayerFile.games": 100,
            "PlayerFile.reports": MAX_QUEUED,
            "PlayerFile.sanctions": MAX_LISTED,
            "Report.phrases": 50,
            "Report.turns": 100,
            "Subscription.reportQueue": MAX_QUEUED,
        },
    ),
)
