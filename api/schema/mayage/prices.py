"""What Mayage's fields cost."""

from api.graphql.prices import Prices

PRICES = Prices(
    surcharges={
        "MayageState.walks": 50,
        "Pack.cards": 1_000,
        "Query.hostReport": 1_000,
        "Query.packPreview": 5_000,
        "Query.packTemplate": 5_000,
        "Mutation.uploadPack": 5_000,
        "Mutation.replacePack": 5_000,
    },
    lengths={
        "MayageState.spaces": 100,
        "MayageState.explorers": 4,
        "MayageState.walks": 10,
        "MayageState.playableCards": 5_000,
        "Space.neighbors": 4,
        "Explorer.suitcase": 10,
        "Walk.steps": 6,
        "Card.choices": 4,
        "Card.numbers": 2,
        "CardFigure.values": 9,
        "PlayableCard.ranges": 2,
        "ExplorerWalked.steps": 6,
        "ActivityResolved.winners": 4,
        "ActivityResolved.awarded": 4,
        "Query.packs": 1,  # priced as one pack, or an owner could never list their cards
        "Pack.decks": 10,
        "Pack.cards": 5_000,
        "PackPreview.decks": 10,
        "PackPreview.cards": 5_000,
        "WrittenCard.answers": 2,
        "WrittenCard.choices": 4,
        "HostReport.seats": 4,
        "MayageStatistics.worlds": 10,
        "DieStatistics.faces": 6,
    },
    rationed={"Query.packPreview", "Mutation.uploadPack", "Mutation.replacePack"},
)
