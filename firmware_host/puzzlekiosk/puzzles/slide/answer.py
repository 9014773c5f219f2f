"""What every sliding-puzzle search returns, and how it is told to stop."""

from collections.abc import Callable
from dataclasses import dataclass

# A search calls this every few milliseconds with its node count, and stops when the result is False.
# Time limits, node budgets, cancelling and progress bars all hang on it, so searches need no clock.
KeepGoing = Callable[[int], bool]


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
