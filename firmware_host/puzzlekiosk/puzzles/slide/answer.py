"""What every sliding-puzzle search returns, and how it is told to stop."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from puzzlekiosk.puzzles.slide.estimates import linear_conflict
from puzzlekiosk.puzzles.slide.rules import Board, Shape

# A search calls this every few milliseconds with its node count, and stops when the result is False.
# Time limits, node budgets, cancelling and progress bars all hang on it, so searches need no clock.
KeepGoing = Callable[[int], bool]

USUAL_LIMIT_S = 5.0
MOST_CELLS_LOOKED_UP = 10


def usual_limit_s(shape: Shape) -> float:
    """How long to search, unless told otherwise: to the proof, for a shape that is sure to get one."""
    is_small = shape.cells <= MOST_CELLS_LOOKED_UP or sorted(shape) in ([3, 4], [4, 4])
    return math.inf if is_small else USUAL_LIMIT_S


def no_limit(nodes: int) -> bool:
    return True


@dataclass(frozen=True)
class Answer:
    tiles: tuple[int, ...] | None  # None when no solution was found
    optimal: bool  # only when proved
    nodes: int
    stopped: bool = False  # KeepGoing or a memory budget ended the search
    most_boards_held: int = 0  # the search's memory at its peak, where a method counts it
    improvements: tuple[int, ...] = ()  # backtracking: the lengths found, in order
    lower_bound: int = 0  # the search has ruled out every shorter solution

    def least_moves(self, start: Board, goal: Board) -> int:
        """What is proved of the shortest solution's length."""
        if self.optimal and self.tiles is not None:
            return len(self.tiles)
        return max(self.lower_bound, linear_conflict(goal)(bytes(start)))
