"""Between scattered positions on four pegs no formula is known, so all positions are searched breadth first.

A position's number has two bits for each disc's peg, the smallest disc in the lowest.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk.puzzles.hanoi.rules import Move

UNREACHED = 255
CHUNK = 2**16  # positions at a time, which keeps their neighbours in the processor's cache

Numbers = NDArray[np.int32]


def shortest_moves(now: tuple[int, ...], wanted: tuple[int, ...]) -> Iterator[Move]:
    """`now` and `wanted` give the peg of every disc, the smallest first."""
    distances, here = _distances(wanted), _number(now)
    while left := distances[here[0]]:
        move, here = next(
            (move, after) for move, after in _neighbours(here, len(now)) if (distances[after] < left).any()
        )
        yield move


@lru_cache(maxsize=12)  # a goal leaves out its large discs once they are home
def _distances(wanted: tuple[int, ...]) -> NDArray[np.uint8]:
    distances, front = np.full(4 ** len(wanted), UNREACHED, np.uint8), _number(wanted)
    distances[front] = distance = 0
    while front.size:
        distance, reached = distance + 1, []
        for first in range(0, front.size, CHUNK):
            for _, after in _neighbours(front[first : first + CHUNK], len(wanted)):
                reached.append(after[distances[after] == UNREACHED])
                distances[reached[-1]] = distance
        front = np.concatenate(reached)
    return distances


def _neighbours(numbers: Numbers, discs: int) -> Iterator[tuple[Move, Numbers]]:
    """For each move, where it leads from those positions in which it is legal."""
    ones, tops = 4**discs // 3, []  # a 1 for each disc
    for peg in range(4):
        elsewhere = numbers ^ ones * peg
        # The extra bit gives an empty peg a disc that is too large to move.
        on_peg = ~(elsewhere | elsewhere >> 1) & ones | 4**discs
        tops.append(on_peg & -on_peg)
    for source, target in permutations(range(4), 2):
        is_legal = tops[source] < tops[target]
        yield Move(source, target), numbers[is_legal] + tops[source][is_legal] * (target - source)


def _number(pegs: tuple[int, ...]) -> Numbers:
    return np.array([sum(peg << 2 * disc for disc, peg in enumerate(pegs))], np.int32)
