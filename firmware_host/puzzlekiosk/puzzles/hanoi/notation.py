"""The one strict way to write a position: `3/2 1/`, each peg from the bottom up."""

from collections.abc import Sequence
from itertools import pairwise

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, Position
from puzzlekiosk.puzzles.miscounts import miscounts


def refusal(code: str, **values: object) -> InputError:
    """What is wrong with a position, and then how to write one."""
    return InputError(Message("position.help", reason=Message(code, **values)))


def write_position(position: Position) -> str:
    return "/".join(" ".join(map(str, peg)) for peg in position)


def checked_position(pegs: Sequence[Sequence[int]]) -> Position:
    discs = [disc for peg in pegs for disc in peg]
    if not discs:
        raise refusal("position.noDiscs")
    if max(len(discs), *discs) > MAX_DISCS:
        raise InputError(Message("position.tooMany", limit=MAX_DISCS))
    if faults := miscounts(discs, range(1, max(discs) + 1), "miscount.disc"):
        raise InputError(Message("position.miscounted", faults=faults))
    for name, peg in zip(PEG_NAMES, pegs, strict=False):
        for below, above in pairwise(peg):
            if above > below:
                raise refusal("position.onSmaller", disc=above, smaller=below, peg=name)
    return tuple(map(tuple, pegs))
