"""The one strict way to write a position: `3/2 1/`, each peg from the bottom up."""

from collections.abc import Sequence
from itertools import pairwise

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, Position
from puzzlekiosk.puzzles.miscounts import miscounts

EXAMPLE = "write pegs A, B and C from the bottom up, like 3/2 1/"


def write_position(position: Position) -> str:
    return "/".join(" ".join(map(str, peg)) for peg in position)


def checked_position(pegs: Sequence[Sequence[int]]) -> Position:
    discs = [disc for peg in pegs for disc in peg]
    if not discs:
        raise InputError(f"there are no discs; {EXAMPLE}")
    if max(len(discs), *discs) > MAX_DISCS:
        raise InputError(f"too many discs; they are numbered from 1 to at most {MAX_DISCS}")
    if faults := miscounts(discs, range(1, max(discs) + 1), "disc"):
        raise InputError(f"of the discs, {faults}; number them from 1, the smallest")
    for name, peg in zip(PEG_NAMES, pegs, strict=False):
        for below, above in pairwise(peg):
            if above > below:
                raise InputError(f"disc {above} is on the smaller disc {below} on peg {name}; {EXAMPLE}")
    return tuple(map(tuple, pegs))
