"""The sliding puzzle as a library: solve a board, or check and show someone's moves."""

import io
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from numbers import Integral, Real
from os import PathLike
from random import Random

from puzzlekiosk.checking import Checker
from puzzlekiosk.errors import InputError, NoSolutionError
from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.puzzles.slide import notation, rules
from puzzlekiosk.puzzles.slide.answer import usual_limit_s
from puzzlekiosk.puzzles.slide.methods import solve_by
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover, directions_of
from puzzlekiosk.puzzles.slide.rules import Board, Shape, apply_move, legal_moves, shape_of
from puzzlekiosk.reading.lists import is_list, listed_board
from puzzlekiosk.reading.problems import slide_problem
from puzzlekiosk.reading.proposals import Question
from puzzlekiosk.reading.slide import boards
from puzzlekiosk.reading.slide.cells import read_size
from puzzlekiosk.reading.text import decode
from puzzlekiosk.search.dealing import board_at
from puzzlekiosk.search.solver import shared_solver
from puzzlekiosk.showing.drawn import Verdict, drawn

__all__ = [
    "Board",
    "Marked",
    "Solution",
    "Verdict",
    "check",
    "check_estimate",
    "check_program",
    "movable",
    "move",
    "race",
    "random_board",
    "read_board",
    "show",
    "solve",
    "write_board",
]

_Written = str | Iterable[int | None] | Iterable[Iterable[int | None]]
_Estimate = Callable[..., float]
_Program = Callable[..., object] | str | PathLike[str]
_Moves = str | bytes | Iterable[int | str]


@dataclass(frozen=True)
class Solution:
    """Iterating it gives the moves: the tiles that slide into the gap, in order."""

    start: Board
    goal: Board
    tiles: tuple[int, ...]
    optimal: bool  # proved shortest
    lower_bound: int = field(default=0, repr=False, compare=False)  # no solution has fewer moves
    nodes: int = field(default=0, repr=False, compare=False)  # the boards that the search made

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
        from puzzlekiosk.showing.notebook import solution_html

        problem = _problem(self.start, self.goal)
        return solution_html(problem, self, self.length, self.optimal)


def read_board(board: _Written) -> Board:
    """From text in any form that the commands read, or from a list, rows or an array. Raises InputError."""
    # A shortcut, since a pupil's search calls this for millions of boards.
    if isinstance(board, tuple) and rules.is_board(board):
        return board
    return boards.read_board(_text(board))


def write_board(board: _Written) -> str:
    return notation.write_board(read_board(board))


def movable(board: _Written) -> list[int]:
    """The tiles beside the gap."""
    return list(legal_moves(read_board(board)))


def move(board: _Written, tile: int) -> Board:
    """The board after the tile has slid into the gap. Raises InputError if it cannot."""
    if not isinstance(tile, int | Integral):
        raise InputError(f"a move is the number of a tile, not {tile!r:.40}")
    return apply_move(read_board(board), int(tile))


def random_board(
    distance: int | None = None,
    *,
    seed: int | None = None,
    size: str | None = None,
    goal: _Written = "gap-last",
) -> Board:
    """A board whose shortest solution has `distance` moves, or with no distance any that can be solved.

    It is a 3x3, unless `size` or the goal says otherwise. The same seed gives the same board.
    """
    if not (distance is None or isinstance(distance, Integral)) or not isinstance(seed, Integral | None):
        raise InputError(f"distance and seed are whole numbers, not {distance!r:.40} and {seed!r:.40}")
    shape = None if size is None else read_size(str(size))
    if not shape and (not isinstance(goal, str) or any(map(str.isdigit, goal))):
        shape = shape_of(read_board(goal))
    last = boards.read_goal(_text(goal, shape), shape or Shape(3, 3))
    random = Random(None if seed is None else int(seed))
    if distance is None:
        return rules.random_board(last, random)
    return board_at(
        int(distance), last, random, lambda board: solve(board, last, time_limit_s=math.inf).length
    )


def solve(
    start: _Written,
    goal: _Written = "gap-last",
    *,
    time_limit_s: float | None = None,
    estimate: _Estimate | None = None,
    method: str | None = None,
) -> Solution:
    """The shortest solution, or a longer one if time runs out. Raises NoSolutionError if there is none.

    With no `time_limit_s`, up to 10 cells, 3x4 and 4x4 get all the time they need, and others 5 s.
    `estimate(board, goal)`, or `estimate(board)`, guesses the moves left.
    It guides IDA*, or `method="astar"`.
    """
    first, last = _within_reach(start, goal)
    time_limit_s = usual_limit_s(shape_of(first)) if time_limit_s is None else time_limit_s
    if not isinstance(time_limit_s, float | Real) or not time_limit_s >= 0:
        raise InputError(f"time_limit_s is a number of seconds, 0 or more, not {time_limit_s!r}")
    if estimate or method is None:
        shared_solver().prepare(shape_of(first))
    deadline_s = time.monotonic() + time_limit_s
    if estimate is not None:
        from puzzlekiosk.tools import own_estimate

        answer = own_estimate.solve(first, last, estimate, method or "ida", time_limit_s)
    else:
        search = shared_solver().solve if method is None else partial(solve_by, method)
        answer = search(first, last, lambda nodes: time.monotonic() < deadline_s)
    if answer.tiles is None:
        raise NoSolutionError(f"the method {method} reached its limit of time, memory or depth")
    return Solution(first, last, answer.tiles, answer.optimal, answer.least_moves(first, last), answer.nodes)


def race(start: _Written, goal: _Written = "gap-last", *, estimate: _Estimate) -> None:
    """Enters your estimate in the lesson's race. On 3x3 it is also compared with every true distance."""
    from puzzlekiosk.tools import own_estimate

    own_estimate.race(*_within_reach(start, goal), estimate)


def check(
    tiles: _Moves, start: _Written, goal: _Written = "gap-last", *, directions: Mover | None = None
) -> Verdict:
    """Judges someone's moves: text, an open file, or any iterable of tiles or of `directions`."""
    return drawn(Checker(Question(_problem(start, goal), directions)).check(tiles))


def check_program(solver: _Program, *, goal: _Written = "gap-last") -> Marked:
    """Tries a 3x3 solver, or the Python file at a path, easiest boards first. It runs with your rights."""
    from puzzlekiosk.tools.own_program import boards_trial, check

    return check(solver, boards_trial("solve", _text(goal, Shape(3, 3))))


def check_estimate(estimate: _Program, *, goal: _Written = "gap-last") -> Marked:
    """Tries an estimate, or the Python file at a path, on every 3x3 board. It runs with your rights."""
    from puzzlekiosk.tools.own_program import boards_trial, check

    return check(estimate, boards_trial("estimate", _text(goal, Shape(3, 3))))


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
    from puzzlekiosk.showing.library import show_from_python

    checker = Checker(Question(_problem(start, goal), directions))
    return show_from_python(checker, tiles, gif, delay_ms, config)


def _within_reach(start: _Written, goal: _Written) -> tuple[Board, Board]:
    problem = _problem(start, goal)
    first, last = problem.start, problem.goal
    if reason := notation.why_impossible(first, last):
        raise NoSolutionError(reason)
    return first, last


def _problem(start: _Written, goal: _Written) -> AnyProblem:
    first = read_board(start)
    return slide_problem(_text(first), _text(goal, shape_of(first)))


def _text(board: _Written, size: Shape | None = None) -> str:
    """The board as text. A list is checked and put in strict notation, which has only one reading."""
    if isinstance(board, bytes) and b"1" in board:  # These bytes are text, and not one byte for each tile.
        return decode(board)
    if isinstance(board, io.TextIOBase):
        return board.read()
    return notation.write_board(listed_board(board, size)) if is_list(board) else str(board)
