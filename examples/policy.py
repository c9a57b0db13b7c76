"""A policy for Labyrinth, which opens the way to its target whenever one insertion can.

    tablee simulate --policy examples/policy.py:greedy --seats medium

docs/policies.md describes what a policy is given.
"""

from random import Random
from typing import Any


def greedy(view: Any, moves: list[Any], random: Random) -> Any:
    random.shuffle(moves)  # so that ties are broken at random
    pawn = view.pawns[view.turns.current]
    target = view.quest_of(view.turns.current).target

    def steps_to_goal(board: Any, cell: Any) -> int:
        """As if there were no walls. A target on the spare is farthest of all."""
        tokens = [tile.token for row in board.rows for tile in row]
        if target is not None and target not in tokens:
            return 2 * len(board.rows)
        row, column = pawn.home if target is None else divmod(tokens.index(target), board.size)
        return int(abs(row - cell.row) + abs(column - cell.column))

    def steps_left_after(insertion: Any) -> int:
        board = view.board.pushed(insertion.arrow, insertion.quarter_turns)
        start = view.board.after_push(pawn.cell, insertion.arrow)
        return min(steps_to_goal(board, cell) for cell in board.reach_from(start))

    if view.phase == "INSERT":
        return min(moves, key=steps_left_after)
    return min(moves, key=lambda move: steps_to_goal(view.board, move.to))
