"""Tournaments."""

from api.graphql.prices import Prices
from api.schema.common.parts import SchemaParts
from api.schema.tournaments.mutations import TournamentMutations
from api.schema.tournaments.queries import TournamentQueries, TournamentSubscriptions

_PRICES = Prices(
    surcharges={
        "Tournament.standings": 200,
        "Tournament.games": 50,
        "Tournament.leadingGame": 200,
        "Tournament.myGame": 50,
        "Tournament.sheet": 20_000,
        "TournamentEntryUpdate.game": 50,
        "TournamentTable.game": 50,
        "Entrant.results": 20,
    },
    lengths={
        "Query.publicTournaments": 20,
        "Query.myTournaments": 50,
        "Subscription.publicTournamentUpdates": 20,
        "Tournament.standings": 100,
        "Tournament.tables": 100,
        "Tournament.games": 100,
        "Tournament.byes": 20,
        "TournamentTable.seats": 4,
        "TournamentGameResult.rivals": 3,
        "Entrant.results": 100,
    },
)

PARTS = SchemaParts(
    queries=[TournamentQueries],
    mutations=[TournamentMutations],
    subscriptions=[TournamentSubscriptions],
    prices=_PRICES,
)
