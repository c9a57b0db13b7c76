"""What fields cost. A point is about the work of putting one value in an answer."""

ROOT_FIELD = 50  # goes to Postgres
UNLISTED_LENGTH = 100

# The work beyond the value itself. A key with an argument applies only when that is given.
SURCHARGES = {
    "Game.state(atVersion:)": 200,
    "Game.events": 50,
    "Game.presence": 20,
    "LabyrinthState.insertions": 300,
    "MayageState.walks": 50,
    "Pack.cards": 1_000,
    "Query.statistics": 2_000,
    "Query.playerRecord": 1_000,
    "Query.labyrinthReview": 2_000,
    "Query.hostReport": 1_000,
    "Query.myData": 5_000,
    "Query.packPreview": 5_000,
    "Query.packTemplate": 5_000,
    "Mutation.uploadPack": 5_000,
    "Mutation.replacePack": 5_000,
}

# These hash a password, make an account, or read a file. No client needs several in one operation.
RATIONED = frozenset(
    {
        "Query.myData",
        "Query.packPreview",
        "Mutation.uploadPack",
        "Mutation.replacePack",
        "Mutation.signInAsGuest",
        "Mutation.signIn",
        "Mutation.register",
        "Mutation.recoverAccount",
    }
)
EACH_RATIONED_AFTER_THE_FIRST = 70_000

_BY_LENGTH = {
    # These five stand for their mean over a schema, and are only ever read in bulk.
    1: "__Field.args __Directive.args __Type.inputFields __Type.interfaces __Type.possibleTypes"
    # Priced as one pack, or its owner could never list their cards.
    " Query.packs",
    2: "__Type.enumValues WrittenCard.answers Card.numbers PlayableCard.ranges",
    4: "__Type.fields __Directive.locations WrittenCard.choices Card.choices Space.neighbors"
    " Game.seats Game.myColors Game.waitingFor Fairness.entropy Presence.connected"
    " GameFinished.winners ActivityResolved.winners ActivityResolved.awarded"
    " PawnMoved.path"
    " TableUpdate.rematchWantedBy LabyrinthState.pawns Tile.openings MayageState.explorers",
    6: "Pawn.found Pawn.stack Walk.steps ExplorerWalked.steps DieStatistics.faces",
    10: "__Schema.directives Insertion.reachable Explorer.suitcase"
    " MayageState.walks Pack.decks PackPreview.decks TableUpdate.said"
    " Statistics.winsByPosition LabyrinthStatistics.arrows MayageStatistics.worlds"
    " MissedChance.path",
    20: "GameUpdate.events",
    25: "LabyrinthState.tiles LabyrinthState.reachable LabyrinthStatistics.cells",
    32: "LabyrinthState.insertions",
    100: "Query.games Query.leaderboard Query.ratingHistory Subscription.lobbyUpdates"
    " Subscription.leaderboardUpdates MayageState.spaces",
    180: "__Schema.types",
    1_000: "Game.events",
    5_000: "Pack.cards PackPreview.cards MayageState.playableCards",
}
# The usual length of each list. For a field with `first`, the largest page that it gives.
LENGTHS = {field: length for length, fields in _BY_LENGTH.items() for field in fields.split()}
