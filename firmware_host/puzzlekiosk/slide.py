"""The 8- and 15-puzzles as a library: solve them, or check and show someone's moves."""

import io
import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from numbers import Real
from os import PathLike

from puzzlekiosk.checking import Checker, Verdict
from puzzlekiosk.errors import InputError, NoSolutionError
from puzzlekiosk.puzzles.slide import notation
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover, directions_of
from puzzlekiosk.puzzles.slide.rules import Board, apply_move, side_of
from puzzlekiosk.reading.lists import is_list, listed_board
from puzzlekiosk.reading.problems import slide_problem
from puzzlekiosk.reading.slide import boards
from puzzlekiosk.reading.text import decode
from puzzlekiosk.search.solver import shared_solver

__all__ = ["Board", "Solution", "Verdict", "check", "read_board", "show", "solve", "write_board"]

_Written = str | Iterable[int | None] | Iterable[Iterable[int | None]]
_Moves = str | bytes | Iterable[int | str]


@dataclass(frozen=True)
class Solution:
    """Iterating it gives the moves: the tiles that slide into the gap, in order."""

    start: Board
    goal: Board
    tiles: tuple[int, ...]
    optimal: bool  # proved shortest

    def __iter__(self) -> Iterator[int]:
        return iter(self.tiles)

    @property
    def length(self) -> int:
        return len(self.tiles)

    def directions(self, mover: Mover) -> str:
        """The letters U, D, L and R, for the way that each "tile" or the "gap" moves."""
        if mover not in MOVERS:
            raise InputError(f"directions are those of the 'tile' or the 'gap', not {mover!r}")
        return "".join(directions_of(self.start, self.tiles, mover))

    def boards(self) -> Iterator[Board]:
        """The start, then the board after each move."""
        return accumulate(self.tiles, apply_move, initial=self.start)

    def _repr_html_(self) -> str:
        from puzzlekiosk.tools.showing.notebook import solution_html

        problem = slide_problem(_text(self.start), _text(self.goal))
        return solution_html(problem, self, self.length, self.optimal)


def read_board(board: _Written) -> Board:
    """From text in any form that the commands read, or from a list, rows or an array. Raises InputError."""
    return boards.read_board(_text(board))


def write_board(board: _Written) -> str:
    return notation.write_board(read_board(board))


def solve(start: _Written, goal: _Written = "gap-last", *, time_limit_s: float = math.inf) -> Solution:
    """The shortest solution, or a longer one if time runs out. Raises NoSolutionError if there is none."""
    if not isinstance(time_limit_s, float | Real) or not time_limit_s >= 0:
        raise InputError(f"time_limit_s is a number of seconds, 0 or more, not {time_limit_s!r}")
    first = read_board(start)
    last = boards.read_goal(_text(goal), side_of(first))
    if reason := notation.why_impossible(first, last):
        raise NoSolutionError(reason)
    if side_of(first) == 4:
        shared_solver().prepare()
    deadline_s = time.monotonic() + time_limit_s
    answer = shared_solver().solve(first, last, lambda nodes: time.monotonic() < deadline_s)
    assert answer.tiles is not None  # a stopped search still gives its quick answer
    return Solution(first, last, answer.tiles, answer.optimal)


def check(
    tiles: _Moves, start: _Written, goal: _Written = "gap-last", *, directions: Mover | None = None
) -> Verdict:
    """Judges someone's moves: text, an open file, or any iterable of tiles or of `directions`."""
    return Checker(slide_problem(_text(start), _text(goal)), directions).check(tiles)


def show(
    tiles: _Moves,
    start: _Written,
    goal: _Written = "gap-last",
    *,
    directions: Mover | None = None,
    gif: str | PathLike[str] | None = None,
    delay_ms: float | None = None,
    config: str | PathLike[str] | None = None,
) -> Verdict:
    """Plays the moves as they come: in the simulator, in a notebook or into `gif`. Then judges them."""
    from puzzlekiosk.tools.showing.library import show_from_python

    checker = Checker(slide_problem(_text(start), _text(goal)), directions)
    return show_from_python(checker, tiles, gif, delay_ms, config)


def _text(board: _Written) -> str:
    """A list is checked first, and its strict notation can be read in only one way."""
    if isinstance(board, bytes) and b"1" in board:  # text, as from a serial port, and not a byte a tile
        return decode(board)
    if isinstance(board, io.TextIOBase):
        return board.read()
    return notation.write_board(listed_board(board)) if is_list(board) else str(board)
