"""Challenges from one player to another."""

from api.graphql.prices import Prices
from api.schema.challenges.operations import (
    ChallengeMutations,
    ChallengeQueries,
    ChallengeSubscriptions,
)
from api.schema.common.parts import SchemaParts
from services.challenges.updates import MAX_LISTED

PARTS = SchemaParts(
    queries=[ChallengeQueries],
    mutations=[ChallengeMutations],
    subscriptions=[ChallengeSubscriptions],
    prices=Prices(
        lengths={
            "Query.myChallenges": MAX_LISTED,
            "Query.botsOnline": MAX_LISTED,
            "Subscription.challengeUpdates": MAX_LISTED,
            "Subscription.botsOnlineUpdates": MAX_LISTED,
            "OnlineBot.kinds": 2,
        }
    ),
)
