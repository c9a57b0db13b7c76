"""Labyrinth's own statistics, and the review of one game."""

from typing import Annotated, Self

import strawberry

from api.context import Info
from api.schema.common.descriptions import argument, described, resolver
from api.schema.common.enums import Color
from api.schema.common.figures import StatisticsPart
from api.schema.common.inputs import INVITE_CODE
from api.schema.labyrinth.board import Arrow, Cell, Token
from domain.labyrinth import review
from domain.labyrinth.counters import ARROWS, CELLS
from domain.labyrinth.layout import JUNIOR
from domain.labyrinth.options import LabyrinthOptions
from services.analytics.statistics import Figures


@strawberry.type(description="How often the spare went in at one arrow.")
class ArrowCount:
    arrow: Arrow = described("The arrow.")
    count: int = described("The insertions.")


@strawberry.type(description="How often a pawn ended its move on one cell.")
class CellCount:
    cell: Cell = described("The cell.")
    count: int = described("The moves, those that stayed in place included.")


@strawberry.type(description="The moves of the games of Labyrinth that have ended.")
class LabyrinthStatistics:
    figures: strawberry.Private[Figures]

    @resolver
    async def arrows(self) -> list[ArrowCount]:
        """Every arrow, clockwise by edge."""
        counts = await self.figures.counts(ARROWS)
        return [ArrowCount(arrow=arrow, count=counts[arrow.value]) for arrow in Arrow]

    @resolver
    async def cells(self) -> list[CellCount]:
        """Every cell, row by row."""
        counts = await self.figures.counts(CELLS)
        return [
            CellCount(cell=Cell(row=row, column=column), count=counts[row, column])
            for row in range(JUNIOR.size)
            for column in range(JUNIOR.size)
        ]


@strawberry.type
class StatisticsFields(StatisticsPart):
    @resolver
    def labyrinth(self) -> LabyrinthStatistics:
        """Arrows and cells."""
        return LabyrinthStatistics(figures=self.figures)


@strawberry.input
class VariantFields:
    expert: bool | None = described("Labyrinth: the expert game, or the standard.", default=None)
    crossroads: int | None = described("Labyrinth: how many crossroads.", default=None)
    allow_reversal: bool | None = described("Labyrinth: with reversal, or not.", default=None)


@strawberry.type(description="A turn on which the target could have been reached, and was not.")
class MissedChance:
    turn: int = described("Counts the game's turns, from 1.")
    version: int = described("Give it to `state(atVersion:)` for the board as the turn began.")
    color: Color = described("Whose turn it was.")
    target: Token | None = described("Null for the way home, at the end of the expert game.")
    arrow: Arrow = described("An insertion that opens the way: the one played, if that did.")
    quarter_turns: int = described("How far to turn the spare for it.")
    path: list[Cell] = described("The walk after that insertion, from the pawn to the target.")

    @classmethod
    def of(cls, chance: review.MissedChance, theme: str) -> Self:
        return cls(
            turn=chance.turn,
            version=chance.version,
            color=chance.color,
            target=Token.if_any(chance.target, theme),
            arrow=Arrow(chance.insertion.arrow),
            quarter_turns=chance.insertion.quarter_turns,
            path=list(map(Cell.of, chance.path)),
        )


@strawberry.type
class ReviewQueries:
    @resolver
    async def labyrinth_review(
        self,
        info: Info,
        game_id: Annotated[strawberry.ID, argument("A game that has ended.")],
        invite_code: Annotated[str | None, INVITE_CODE] = None,
    ) -> list[MissedChance] | None:
        """The chances that were missed, in order. Null if the viewer can see no such game of
        Labyrinth.
        """
        services, caller = info.context.services, await info.context.caller()
        is_invited = await info.context.is_invited(game_id, invite_code)
        view = await services.play.games.find(game_id, caller.player, is_invited=is_invited)
        if view is None or not isinstance(options := view.table.options, LabyrinthOptions):
            return None
        chances = await services.analytics.game_reports.review(view, caller, review.review)
        return [MissedChance.of(chance, options.theme) for chance in chances]
