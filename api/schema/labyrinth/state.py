"""A game of Labyrinth as the viewer may see it."""

from itertools import repeat
from typing import Self

import strawberry

from api.graphql.execution import Value
from api.schema.common.descriptions import described, resolver
from api.schema.common.enums import Color, Phase
from api.schema.labyrinth.board import Arrow, Cell, Tile, Token
from domain.labyrinth import rules
from domain.labyrinth.maze import Maze
from domain.table.state import Table


@strawberry.type(description="A seat's piece, and what it has found.")
class Pawn:
    color: Color = described("Its seat.")
    cell: Cell = described("Where it stands.")
    home: Cell = described("The corner where it began.")
    found: list[Token] = described("The tokens won, oldest first.")
    target: Token | None = described(
        "In the expert game, the top of this player's stack, for those who may know it."
    )
    remaining: int | None = described("In the expert game, how many tokens are still to be found.")
    stack: list[Token] | None = described(
        "In the expert game, the tokens still to be found, top first. Null while any is secret."
    )

    @classmethod
    def of(cls, maze: Maze, color: Color) -> Self:
        pawn, quest, theme = maze.pawns[color], maze.quests.get(color), maze.options.theme
        known = (
            [Token.of(token, theme) for token in quest.tokens if token is not None] if quest else []
        )
        return cls(
            color=color,
            cell=Cell.of(pawn.cell),
            home=Cell.of(pawn.home),
            found=[Token.of(token, theme) for token in pawn.found],
            target=Token.if_any(quest.target, theme) if quest else None,
            remaining=len(quest.tokens) if quest else None,
            stack=known if quest and len(known) == len(quest.tokens) else None,
        )


@strawberry.type(description="A legal way to put the spare in.")
class Insertion:
    maze: strawberry.Private[Maze]
    move: strawberry.Private[rules.InsertTile]
    arrow: Arrow = described("Where it goes in.")
    quarter_turns: int = described("How far it is turned, clockwise from how it lies.")

    @resolver
    def reachable(self) -> list[Cell]:
        """Where the pawn in turn could then stop."""
        return [Cell.of(cell) for cell in rules.reachable_after(self.maze, self.move)]


@strawberry.type(description="The board of a game of Labyrinth.")
class LabyrinthState(Value):
    maze: strawberry.Private[Maze]

    @classmethod
    def of(cls, table: Table) -> Self:
        assert isinstance(table.play, Maze)
        return cls(maze=table.play)

    @resolver
    def phase(self) -> Phase:
        """INSERT, MOVE or OVER."""
        return "OVER" if self.maze.over else self.maze.phase

    @resolver
    def turn(self) -> Color | None:
        """The seat in turn. Null once the game has ended."""
        return None if self.maze.over else self.maze.turns.current

    @resolver
    def expert(self) -> bool:
        """Whether this is the expert game."""
        return self.maze.options.expert

    @resolver
    def tiles(self) -> list[list[Tile]]:
        """Rows from the top, each from the left."""
        show, themes = Tile.of, repeat(self.maze.options.theme)
        return [list(map(show, row, themes)) for row in self.maze.board.rows]

    @resolver
    def spare(self) -> Tile:
        """The tile to insert next, as it lies."""
        return Tile.of(self.maze.board.spare, self.maze.options.theme)

    @resolver
    def forbidden_arrow(self) -> Arrow | None:
        """Where the spare has just come out, unless reversal is allowed."""
        return Arrow(self.maze.forbidden_arrow) if self.maze.forbidden_arrow else None

    @resolver
    def pawns(self) -> list[Pawn]:
        """One for each seat, in the order of play."""
        return [Pawn.of(self.maze, color) for color in self.maze.pawns]

    @resolver
    def target(self) -> Token | None:
        """Everybody's target. Null in the expert game."""
        quest = self.maze.quests.get(None)
        return Token.if_any(quest.target, self.maze.options.theme) if quest else None

    @resolver
    def insertions(self) -> list[Insertion]:
        """In the INSERT phase, every legal insertion that differs from the others; otherwise
        empty.
        """
        return [
            Insertion(
                maze=self.maze,
                move=move,
                arrow=Arrow(move.arrow),
                quarter_turns=move.quarter_turns,
            )
            for move in rules.insertions(self.maze)
        ]

    @resolver
    def reachable(self) -> list[Cell]:
        """In the MOVE phase, where the pawn in turn may stop; otherwise empty."""
        return list(map(Cell.of, rules.reachable(self.maze)))
