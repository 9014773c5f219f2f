"""Estimates of the moves left. None is ever too high, so A* and IDA* find a shortest solution with each.

Each function takes the goal and returns the estimate, which takes a board as bytes.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import getitem

from puzzlekiosk.puzzles.slide.rules import GAP, Board, shape_of

Estimate = Callable[[bytes], int]
Estimator = Callable[[Board], Estimate]


def misplaced(goal: Board) -> Estimate:
    """How many tiles are not on their own cell."""
    return _sum_over_tiles(goal, lambda cell, home: int(cell != home))


def manhattan(goal: Board) -> Estimate:
    """The moves that the tiles would need if they could pass through one another."""
    return _sum_over_tiles(goal, shape_of(goal).distance)


def linear_conflict(goal: Board) -> Estimate:
    """Manhattan, and two moves for each tile that must step out of its own row or column to let others by."""
    height, width = shape_of(goal)
    rows: list[slice] = [slice(row * width, (row + 1) * width) for row in range(height)]
    columns: list[slice] = [slice(column, None, width) for column in range(width)]
    lines = [(line, _tiles_in_the_way(goal[line])) for line in rows + columns]
    straight = manhattan(goal)
    return lambda board: straight(board) + 2 * sum([in_the_way(board[line]) for line, in_the_way in lines])


ESTIMATES: dict[str, Estimator] = {
    "misplaced": misplaced,
    "manhattan": manhattan,
    "conflict": linear_conflict,
}


def _sum_over_tiles(goal: Board, cost: Callable[[int, int], int]) -> Estimate:
    cells = range(len(goal))
    costs = [[0 if tile == GAP else cost(cell, goal.index(tile)) for tile in cells] for cell in cells]
    return lambda board: sum(map(getitem, costs, board))


def _tiles_in_the_way(goal_line: tuple[int, ...]) -> Callable[[bytes], int]:
    @lru_cache(maxsize=2**16)  # every line of a 4x4
    def count(line: bytes) -> int:
        homes = [goal_line.index(tile) for tile in line if tile != GAP and tile in goal_line]
        # Those that may stay are the longest run, gaps allowed, that is in order already.
        runs: dict[int, int] = {}
        for home in homes:
            runs[home] = 1 + max((run for earlier, run in runs.items() if earlier < home), default=0)
        return len(homes) - max(runs.values(), default=0)

    return count
