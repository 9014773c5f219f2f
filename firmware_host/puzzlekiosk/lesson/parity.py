"""Why a board can or cannot reach a goal, in a form that a class can count for itself."""

from itertools import combinations
from typing import TypedDict

from puzzlekiosk.puzzles.slide.notation import NAMED_GOALS, write_board
from puzzlekiosk.puzzles.slide.rules import GAP, Board, is_solvable, side_of


class ParityView(TypedDict):
    start: str
    goal: str
    goal_name: str | None
    pairs: list[tuple[int, int]]
    gap_rows: int | None
    count: int
    solvable: bool


def view(start: Board, goal: Board) -> ParityView:
    side = side_of(start)
    tiles = [tile for tile in start if tile != GAP]
    pairs = [(one, other) for one, other in combinations(tiles, 2) if goal.index(one) > goal.index(other)]
    # On an odd side a vertical move passes an even number of tiles, so the gap's row does not count.
    gap_rows = None if side % 2 else abs(start.index(GAP) // side - goal.index(GAP) // side)
    return {
        "start": write_board(start),
        "goal": write_board(goal),
        "goal_name": next((name for name, boards in NAMED_GOALS.items() if boards[side] == goal), None),
        "pairs": pairs,
        "gap_rows": gap_rows,
        "count": len(pairs) + (gap_rows or 0),
        "solvable": is_solvable(start, goal),
    }
