"""The Tower of Hanoi as a library: solve it, or check and show someone's moves."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike

from puzzlekiosk.checking import Checker
from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.puzzles.hanoi import notation, shortest
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, Rule
from puzzlekiosk.puzzles.puzzle import Problem
from puzzlekiosk.reading.hanoi import positions
from puzzlekiosk.reading.lists import is_list, listed_position
from puzzlekiosk.reading.problems import hanoi_variant, read_question
from puzzlekiosk.showing.drawn import Verdict, drawn

__all__ = [
    "Marked",
    "Move",
    "Position",
    "Solution",
    "Verdict",
    "check",
    "check_program",
    "read_position",
    "show",
    "solve",
    "trace",
    "write_position",
]

_Written = str | Iterable[Iterable[int]]
_Moves = str | bytes | Iterable[str | Iterable[int | str]]


@dataclass(frozen=True)
class Solution:
    """The shortest way from start to goal. Its moves are made only as they are asked for."""

    start: Position
    goal: Position
    length: int  # There is no `len()`, since that overflows with 64 discs.
    rule: Rule = field(default="classic", repr=False)

    def __iter__(self) -> Iterator[Move]:
        return self.moves()

    def moves(self, skip: int = 0) -> Iterator[Move]:
        """The moves after the first `skip`. Skipping takes no time."""
        return shortest.shortest_moves(self.start, self.goal, skip, self.rule)

    def position_after(self, moves: int) -> Position:
        return shortest.position_after(self.start, self.goal, moves, self.rule)

    def _repr_html_(self) -> str:
        from puzzlekiosk.showing.notebook import solution_html

        return solution_html(
            Problem(Hanoi(len(self.start), self.rule), self.start, self.goal), self, self.length, optimal=True
        )


def read_position(position: _Written, *, pegs: int = 3) -> Position:
    """From text such as `3/2 1/`, or three lists, each peg from the bottom up. Raises InputError."""
    return positions.read_position(_text(position, pegs), pegs=hanoi_variant(pegs, "classic").pegs)


def write_position(position: _Written, *, pegs: int = 3) -> str:
    return notation.write_position(read_position(position, pegs=pegs))


def solve(
    start: int | _Written, goal: _Written | None = None, *, pegs: int = 3, rule: Rule = "classic"
) -> Solution:
    """`start` is a position, or the number of discs on peg A. `goal` is a position, or a tower's peg.

    With no goal, the tower goes to the last peg. Give `pegs=4`, or the `rule` "adjacent" or "cyclic".
    """
    puzzle, first, last = _read(start, goal, pegs, rule)
    return Solution(first, last, shortest.distance(first, last, puzzle.rule), puzzle.rule)


def check(
    moves: _Moves,
    start: int | _Written,
    goal: _Written | None = None,
    *,
    pegs: int = 3,
    rule: Rule = "classic",
) -> Verdict:
    """Judges someone's moves: text, an open file, or any iterable of `Move`, "AC" or pairs of pegs.

    `goal` may also be whatever a text calls one of its pegs.
    """
    return drawn(_checker(start, goal, pegs, rule).check(moves))


def check_program(program: Callable[..., object] | str | PathLike[str], *, rule: Rule = "classic") -> Marked:
    """Tries a function, or the Python file at a path, for 1 to 8 discs. It runs with your own rights."""
    from puzzlekiosk.judging.trials import Towers
    from puzzlekiosk.tools.own_program import check

    return check(program, Towers(hanoi_variant(3, rule).rule))


def show(
    moves: _Moves,
    start: int | _Written,
    goal: _Written | None = None,
    *,
    pegs: int = 3,
    rule: Rule = "classic",
    gif: str | PathLike[str] | None = None,
    delay_ms: float | None = None,
    config: str | PathLike[str] | None = None,
) -> Verdict:
    """Plays the moves as they come: in the simulator, in a notebook or into `gif`. Then judges them."""
    from puzzlekiosk.showing.library import show_from_python

    return show_from_python(_checker(start, goal, pegs, rule), moves, gif, delay_ms, config)


def trace(function: Callable[..., object], /, *args: object, **kwargs: object) -> None:
    """Calls your own recursion, as in `trace(my_hanoi, 3, "A", "C", "B")`, and shows it on a page.

    The function prints or yields its moves, or calls `move(a, b)`. The page stays until Ctrl-C or its Quit.
    """
    from puzzlekiosk.tools import own_recursion

    own_recursion.trace(function, args, kwargs)


def _checker(start: int | _Written, goal: _Written | None, pegs: int, rule: Rule) -> Checker:
    last = None if goal is None else _text(goal, hanoi_variant(pegs, rule).pegs)
    return Checker(read_question(lambda goal: Problem(*_read(start, goal, pegs, rule)), last))


def _read(
    start: int | _Written, goal: _Written | None, pegs: int, rule: Rule
) -> tuple[Hanoi, Position, Position]:
    puzzle = hanoi_variant(pegs, rule)
    last = None if goal is None else _text(goal, puzzle.pegs)
    return puzzle, *positions.read_towers(_text(start, puzzle.pegs), last, puzzle.pegs)


def _text(position: int | _Written, pegs: int) -> str:
    """The position as text. A list is checked and put in strict notation, which has only one reading."""
    return notation.write_position(listed_position(position, pegs)) if is_list(position) else str(position)
