"""Labyrinth in the GraphQL schema."""

from api.graphql.prices import Prices
from api.schema.common.audiences import Audience
from api.schema.common.descriptor import GameSchema
from api.schema.labyrinth import events, moves, options, state, statistics
from domain.labyrinth import GAME
from services.accounts.scopes import Scope

SCHEMA = GameSchema(
    game=GAME,
    title="Junior Labyrinth",
    summary="a sliding maze",
    rules_input=options.LabyrinthRulesInput,
    rules=options.LabyrinthRules,
    state=state.LabyrinthState,
    events=[events.TileInserted, events.PawnMoved, events.TargetRevealed, events.TokenWon],
    moves=[moves.InsertTileInput, moves.MovePawnInput],
    pools={
        "LABYRINTH": "The standard game of Labyrinth.",
        "LABYRINTH_EXPERT": "The expert game of Labyrinth.",
    },
    phases={"INSERT": "Labyrinth: insertTile.", "MOVE": "Labyrinth: movePawn."},
    refusals={"REVERSAL_FORBIDDEN": "Labyrinth: the spare has just come out at that arrow."},
    queries=[statistics.ReviewQueries],
    statistics=[statistics.StatisticsFields],
    variant_filters=[statistics.VariantFields],
    scopes={"Query.labyrinthReview": Scope.READ},
    audiences={"Query.labyrinthReview": Audience.ANYBODY},
    prices=Prices(
        surcharges={"LabyrinthState.insertions": 300, "Query.labyrinthReview": 2_000},
        lengths={
            "LabyrinthState.tiles": 25,
            "LabyrinthState.pawns": 4,
            "LabyrinthState.insertions": 32,
            "LabyrinthState.reachable": 25,
            "Insertion.reachable": 10,
            "Tile.openings": 4,
            "Pawn.found": 6,
            "Pawn.stack": 6,
            "PawnMoved.path": 4,
            "MissedChance.path": 10,
            "LabyrinthStatistics.arrows": 10,
            "LabyrinthStatistics.cells": 25,
        },
    ),
)
