"""The Tower of Hanoi as a library: read a position, solve, iterate the moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Number

from puzzlekiosk.puzzles.hanoi import notation, shortest
from puzzlekiosk.puzzles.hanoi.rules import Move, Position
from puzzlekiosk.reading.hanoi import positions

__all__ = ["Move", "Position", "Solution", "read_position", "solve", "write_position"]

_Written = str | Iterable[Iterable[int]]


@dataclass(frozen=True)
class Solution:
    """The shortest way from start to goal. Its moves are made only as they are asked for."""

    start: Position
    goal: Position
    length: int  # not len(), which stops short of 64 discs

    def __iter__(self) -> Iterator[Move]:
        return self.moves()

    def moves(self, skip: int = 0) -> Iterator[Move]:
        """The moves after the first `skip`, which cost no time."""
        return shortest.shortest_moves(self.start, self.goal, skip)

    def position_after(self, moves: int) -> Position:
        return shortest.position_after(self.start, self.goal, moves)


def read_position(position: _Written) -> Position:
    """From text such as `3/2 1/`, or three lists, each peg from the bottom up. Raises InputError."""
    return positions.read_position(_text(position))


def write_position(position: _Written) -> str:
    return notation.write_position(read_position(position))


def solve(start: int | _Written, goal: _Written = "C") -> Solution:
    """`start` is a position, or the number of discs on peg A. `goal` is a position, or a tower's peg."""
    if isinstance(start, int | Number) or (isinstance(start, str) and start.strip().isdecimal()):
        first, last = positions.read_ends(positions.read_discs(str(start)), None, _text(goal))
    else:
        first, last = positions.read_ends(None, _text(start), _text(goal))
    return Solution(first, last, shortest.distance(first, last))


def _text(position: _Written) -> str:
    if isinstance(position, str | dict) or not isinstance(position, Iterable):
        return str(position)
    return str(
        [
            [peg] if isinstance(peg, str) else list(peg) if isinstance(peg, Iterable) else peg
            for peg in position
        ]
    )
