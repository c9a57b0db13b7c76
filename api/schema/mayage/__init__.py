"""Mayage in the GraphQL schema."""

from api.schema.common.audiences import Audience
from api.schema.common.descriptor import GameSchema
from api.schema.mayage import (
    events,
    host_report,
    moves,
    options,
    pack_editor,
    packs,
    state,
    statistics,
)
from api.schema.mayage.prices import PRICES
from domain.mayage import GAME
from services.accounts.scopes import Scope

_TO_READ = ("Query.packs", "Query.pack", "Query.packTemplate")
_TO_TEACH = (
    *("Pack.cards", "Pack.draft", "Pack.shareCode"),
    *("Query.packPreview", "Query.draftPreview", "Query.sharedPack", "Query.hostReport"),
    *("Mutation.uploadPack", "Mutation.replacePack", "Mutation.savePack", "Mutation.deletePack"),
    *("Mutation.sharePack", "Mutation.unsharePack", "Mutation.copyPack"),
)
_FOR_ANYBODY = [
    *(f"Query.{name}" for name in ("hostReport", "packs", "pack", "sharedPack")),
    *(f"Mutation.{verb}Pack" for verb in ("delete", "unshare")),
]
_FOR_MEMBERS = [
    *(f"Query.{name}" for name in ("packPreview", "packTemplate", "draftPreview")),
    *(f"Mutation.{verb}Pack" for verb in ("upload", "replace", "save", "share", "copy")),
]

SCHEMA = GameSchema(
    game=GAME,
    title="Mayage",
    summary="a dice and quiz game",
    rules_input=options.MayageRulesInput,
    rules=options.MayageRules,
    state=state.MayageState,
    events=[
        events.DieRolled,
        events.ExplorerWalked,
        events.CardDrawn,
        events.CardAnswered,
        events.ChallengeResolved,
        events.ActivityResolved,
        events.DepartureAnnounced,
    ],
    moves=[moves.RollDieInput, moves.WalkInput, moves.AnswerCardInput, moves.JudgeInput],
    phases={
        "ROLL": "Mayage: rollDie.",
        "WALK": "Mayage: walk.",
        "CHALLENGE": "Mayage: the seat in turn plays a world's card.",
        "ACTIVITY": "Mayage: every seat plays an umbrella card.",
    },
    refusals={
        "NO_UMBRELLA": "Mayage: the seat has no umbrella to spend.",
        "ALREADY_ANSWERED": "Mayage: the seat has had its try at this card.",
        "CARD_SETTLED": "Mayage: that card is no longer in play.",
    },
    queries=[packs.PackQueries, pack_editor.EditorQueries, host_report.HostReportQueries],
    mutations=[packs.PackMutations, pack_editor.EditorMutations],
    statistics=[statistics.StatisticsFields],
    variant_filters=[statistics.VariantFields],
    scopes=dict.fromkeys(_TO_READ, Scope.READ) | dict.fromkeys(_TO_TEACH, Scope.TEACH),
    audiences=dict.fromkeys(_FOR_ANYBODY, Audience.ANYBODY)
    | dict.fromkeys(_FOR_MEMBERS, Audience.MEMBERS),
    prices=PRICES,
)
