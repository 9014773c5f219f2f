"""The rules of the Tower of Hanoi.

disc      a number; 1 is the smallest
peg       a number from 0, written as a letter from A
position  the pegs' discs, each from the bottom up
move      a pair of pegs; the position knows which disc that is
rule      between which pegs a disc may go: any, adjacent ones, or only to the next one round
"""

from functools import cache
from itertools import permutations
from typing import Literal, NamedTuple, get_args

from puzzlekiosk.errors import IllegalMoveError
from puzzlekiosk.messages import Message

Position = tuple[tuple[int, ...], ...]
Rule = Literal["classic", "adjacent", "cyclic"]

RULES: tuple[Rule, ...] = get_args(Rule)
PEG_NAMES = "ABCD"
PEGS = range(3)  # of the classic puzzle
MAX_DISCS = 64


class Move(NamedTuple):
    source: int
    target: int

    def __str__(self) -> str:
        return PEG_NAMES[self.source] + PEG_NAMES[self.target]


def tower(discs: int, peg: int, pegs: int = len(PEGS)) -> Position:
    return tuple(tuple(range(discs, 0, -1)) if other == peg else () for other in range(pegs))


def disc_count(position: Position) -> int:
    return sum(map(len, position))


def why_illegal(position: Position, move: Move, rule: Rule = "classic") -> str | None:
    source, target = position[move.source], position[move.target]
    if move.source == move.target:
        return Message("rule.samePeg", peg=PEG_NAMES[move.source])
    if not source:
        return Message("rule.emptyPeg", peg=PEG_NAMES[move.source])
    if target and target[-1] < source[-1]:
        return Message("rule.smaller", disc=source[-1], smaller=target[-1])
    if move not in ways(len(position), rule):
        return Message("rule.forbidden", source=PEG_NAMES[move.source], target=PEG_NAMES[move.target])
    return None


@cache
def ways(pegs: int, rule: Rule) -> tuple[Move, ...]:
    steps = {"classic": range(-pegs, pegs), "adjacent": (-1, 1), "cyclic": (1, 1 - pegs)}[rule]
    return tuple(
        Move(source, target) for source, target in permutations(range(pegs), 2) if target - source in steps
    )


def legal_moves(position: Position, rule: Rule = "classic") -> tuple[Move, ...]:
    tops = [discs[-1] if discs else MAX_DISCS + 1 for discs in position]
    return tuple(move for move in ways(len(position), rule) if tops[move.source] < tops[move.target])


def apply_move(position: Position, move: Move, rule: Rule = "classic") -> Position:
    if reason := why_illegal(position, move, rule):
        raise IllegalMoveError(reason, move)
    pegs = list(position)
    pegs[move.source] = position[move.source][:-1]
    pegs[move.target] = position[move.target] + position[move.source][-1:]
    return tuple(pegs)
