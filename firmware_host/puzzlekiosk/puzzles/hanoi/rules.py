"""The rules of the Tower of Hanoi.

disc      a number; 1 is the smallest
peg       0, 1 or 2, written A, B or C
position  the three pegs' discs, each from the bottom up
move      a pair of pegs; the position knows which disc that is
"""

from typing import NamedTuple

from puzzlekiosk.errors import InputError

Position = tuple[tuple[int, ...], ...]

PEG_NAMES = "ABC"
PEGS = range(3)
MAX_DISCS = 64


class Move(NamedTuple):
    source: int
    target: int

    def __str__(self) -> str:
        return PEG_NAMES[self.source] + PEG_NAMES[self.target]


def tower(discs: int, peg: int) -> Position:
    return tuple(tuple(range(discs, 0, -1)) if other == peg else () for other in PEGS)


def disc_count(position: Position) -> int:
    return sum(map(len, position))


def why_illegal(position: Position, move: Move) -> str | None:
    source, target = position[move.source], position[move.target]
    if move.source == move.target:
        return f"a move needs two different pegs, not {PEG_NAMES[move.source]} twice"
    if not source:
        return f"peg {PEG_NAMES[move.source]} is empty"
    if target and target[-1] < source[-1]:
        return f"disc {source[-1]} cannot go on the smaller disc {target[-1]}"
    return None


def legal_moves(position: Position) -> tuple[Move, ...]:
    moves = (Move(source, target) for source in PEGS for target in PEGS)
    return tuple(move for move in moves if why_illegal(position, move) is None)


def apply_move(position: Position, move: Move) -> Position:
    if reason := why_illegal(position, move):
        raise InputError(reason)
    pegs = list(position)
    pegs[move.source] = position[move.source][:-1]
    pegs[move.target] = position[move.target] + position[move.source][-1:]
    return tuple(pegs)
