"""Why a board can or cannot reach a goal, in a form that a class can count for itself."""

from itertools import combinations
from typing import TypedDict

from puzzlekiosk.puzzles.slide.notation import NAMED_GOALS, write_board
from puzzlekiosk.puzzles.slide.rules import GAP, Board, gap_rows, is_solvable, shape_of


class ParityView(TypedDict):
    start: str
    goal: str
    goal_name: str | None
    pairs: list[tuple[int, int]]
    gap_rows: int | None
    passed: int  # how many tiles a vertical move passes
    count: int
    solvable: bool


def view(start: Board, goal: Board) -> ParityView:
    shape, rows = shape_of(start), gap_rows(start, goal)
    tiles = [tile for tile in start if tile != GAP]
    pairs = [(one, other) for one, other in combinations(tiles, 2) if goal.index(one) > goal.index(other)]
    return {
        "start": write_board(start),
        "goal": write_board(goal),
        "goal_name": next((name for name, named in NAMED_GOALS.items() if named(shape) == goal), None),
        "pairs": pairs,
        "gap_rows": rows,
        "passed": shape.columns - 1,
        "count": len(pairs) + (rows or 0),
        "solvable": is_solvable(start, goal),
    }
