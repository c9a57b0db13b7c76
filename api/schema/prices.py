"""What the schema's fields cost: those that all games share, and each game's own."""

from api.graphql.prices import Prices
from api.schema.registry import GAMES

_SHARED = Prices(
    surcharges={
        "Game.state(atVersion:)": 200,
        "Game.snapshot(atVersion:)": 200,
        "Game.events": 50,
        "Game.presence": 20,
        "Query.statistics": 2_000,
        "Query.playerRecord": 1_000,
        "Query.myData": 5_000,
    },
    lengths={
        "Game.seats": 4,
        "Game.startingSeats": 4,
        "Game.myColors": 4,
        "Game.waitingFor": 4,
        "Game.events": 1_000,
        "GameSnapshot.seats": 4,
        "GameSnapshot.myColors": 4,
        "GameSnapshot.waitingFor": 4,
        "GameSnapshot.lastChance": 4,
        "GameUpdate.events": 20,
        "GameFinished.winners": 4,
        "Fairness.entropy": 4,
        "Presence.connected": 4,
        "TableUpdate.rematchWantedBy": 4,
        "TableUpdate.nicknames": 4,
        "Ticket.otherPacks": 4,
        "TableUpdate.said": 10,
        "Statistics.winsByPosition": 10,
        "AppToken.scopes": 4,
        "Query.myAppTokens": 20,
        "Query.games": 100,
        "Query.gameFeed": 100,
        "Query.leaderboard": 100,
        "Query.ratingHistory": 100,
        "Subscription.lobbyUpdates": 100,
        "Subscription.gamesToWatch": 20,
        "MyGamesUpdate.games": 100,
        "Subscription.leaderboardUpdates": 100,
    },
    rationed={
        "Query.myData",
        "Mutation.signInAsGuest",
        "Mutation.signIn",
        "Mutation.register",
        "Mutation.recoverAccount",
        "Mutation.changePassword",
        "Mutation.renewRecoveryCode",
    },
)

PRICES = Prices.merged(_SHARED, *(game.prices for game in GAMES))
