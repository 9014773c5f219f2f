"""The C core. Tiles are named after their goal cells, and a set of cells is a 16-bit mask.

A table, a board or a stack that would make the core read out of bounds raises ValueError.
"""

from collections.abc import Callable
from typing import TypeAlias, type_check_only

_Table: TypeAlias = bytes | memoryview
_Task: TypeAlias = tuple[bytes, int, int]  # a board of any shape, its columns, and the cell of the goal's gap

NODE_BYTES: int
MOST_BEAM_STEPS: int

@type_check_only
class Guide: ...

def pattern_table(cells: int, gap: int, progress: Callable[[float], object], /) -> bytes:
    """The distances of the tiles that belong in `cells`. An exception in `progress` stops the work."""

def pruning_table(path_bits: int, walls: int = 0, /) -> bytes:
    """The automaton that forbids needless moves, as learnt from 2^path_bits paths, and any into `walls`."""

def guide(gap: int, pruning: bytes, plain: dict[int, _Table], reflected: dict[int, _Table], /) -> Guide:
    """The tables for a goal with its gap in one cell: by their cells, for the board and its reflection."""

def root(guide: Guide, board: bytes, /) -> tuple[int, bytes]:
    """The board's estimate, or -1 if a table makes no sense, and a stack that holds its node."""

def search(guide: Guide, stack: bytes, bound: int, budget: int, /) -> tuple[int, bytes, bytes]:
    """Searches about `budget` nodes below those on a stack. A stack may be split, if it keeps its order.

    Returns the count of nodes, the stack that is left, and the gap's moves if the goal was met:
    0 up, 1 left, 2 right, 3 down.
    """

def estimate(task: _Task, /) -> int:
    """Manhattan distance with linear conflicts."""

def deepen(task: _Task, bound: int, keep_going: Callable[[int], bool], /) -> tuple[int, bytes]:
    """A round of IDA* by that estimate. Returns the nodes, and the gap's moves if it met the goal."""

def beam(task: _Task, width: int, longest: int, keep_going: Callable[[int], bool], /) -> tuple[int, bytes]:
    """The nodes, and at most `longest` moves of the gap: to the goal, or as near as the beam came."""
