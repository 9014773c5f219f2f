"""The tree that a backtracking search grows, whether it is ours or a pupil's.

branch  a move that was tried, with all that was tried after it. The root's tile is the gap.
way     the branches from the root to the board that the search stands on
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from puzzlekiosk.puzzles.slide.rules import GAP

End = Literal["", "bound", "repeat", "exhausted", "solution"]


class Branch(NamedTuple):
    tile: int
    step: int  # the one on which it was tried
    end: End = ""  # why it was given up
    boards: int = 1  # how many it led to, counting its own
    found: int | None = None  # the length of its shortest solution
    below: tuple["Branch", ...] = ()


ROOT = Branch(GAP, 0)


class Tree:
    def __init__(self, way: Iterable[Branch] = (ROOT,), most_kept: float = float("inf")) -> None:
        """A branch that ends with over `most_kept` boards and no solution keeps only its count."""
        self.way, self._most_kept = list(way), most_kept

    def go(self, tile: int, step: int) -> None:
        self.way.append(Branch(tile, step))

    def back(self, end: End) -> None:
        """Ends the last branch of the way. The root is never removed: it only gets its `end`."""
        tile, step, _, boards, found, below = self.way.pop()
        if end == "solution":
            found = len(self.way)
        elif boards > self._most_kept and found is None and self.way:
            below = ()
        branch = Branch(tile, step, end, 0 if end == "repeat" else boards, found, below)
        self.way.append(_with(self.way.pop(), branch) if self.way else branch)


def joined(way: Iterable[Branch]) -> Branch:
    """The root, with the unfinished branches hung under it."""
    *upper, branch = way
    for parent in reversed(upper):
        branch = _with(parent, branch)
    return branch


def _with(parent: Branch, branch: Branch) -> Branch:
    tile, step, end, boards, found, below = parent
    if branch.found is not None and (found is None or branch.found < found):
        found = branch.found
    return Branch(tile, step, end, boards + branch.boards, found, (*below, branch))
