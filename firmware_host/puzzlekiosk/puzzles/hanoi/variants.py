"""The recursive solvers of the variants, from one tower to another.

Beside each is its call as data, which knows its parts and so can be counted or skipped without being run.
"""

from collections.abc import Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

from puzzlekiosk.puzzles.hanoi.recursive import Call, move_tower
from puzzlekiosk.puzzles.hanoi.rules import Move, Rule, ways


def move_by_rule(discs: int, source: int, target: int, rule: Rule) -> Iterator[Move]:
    """Adjacent or cyclic moves. Where the direct way is barred, the largest disc stops on the spare peg."""
    spare = 3 - source - target
    if discs == 0:
        return
    if Move(source, target) in ways(3, rule):
        yield from move_by_rule(discs - 1, source, spare, rule)
        yield Move(source, target)
        yield from move_by_rule(discs - 1, spare, target, rule)
    else:
        yield from move_by_rule(discs - 1, source, target, rule)
        yield Move(source, spare)
        yield from move_by_rule(discs - 1, target, source, rule)
        yield Move(spare, target)
        yield from move_by_rule(discs - 1, source, target, rule)


def move_on_four(discs: int, source: int, target: int, aside: int, spare: int) -> Iterator[Move]:
    """Frame and Stewart: the small discs wait on one peg, while the large ones cross on the other three."""
    if discs:
        large = large_discs(discs)
        yield from move_on_four(discs - large, source, aside, target, spare)
        yield from move_tower(large, source, target, spare)
        yield from move_on_four(discs - large, aside, target, source, spare)


def large_discs(discs: int) -> int:
    """The split that takes fewest moves."""
    return round(sqrt(2 * discs + 1)) - 1


class RuledCall(NamedTuple):
    """The arguments of `move_by_rule`."""

    discs: int
    source: int
    target: int
    rule: Rule

    @property
    def move_count(self) -> int:
        return _count(self)

    def parts(self) -> tuple["AnyCall", ...]:
        discs, source, target, rule = self
        spare = 3 - source - target

        def smaller(source: int, target: int) -> RuledCall:
            return RuledCall(discs - 1, source, target, rule)

        if Move(source, target) in ways(3, rule):
            return smaller(source, spare), Call(1, source, target, spare), smaller(spare, target)
        across, back = smaller(source, target), smaller(target, source)
        return across, Call(1, source, spare, target), back, Call(1, spare, target, source), across

    def moves(self) -> Iterator[Move]:
        return move_by_rule(*self)


class FourPegCall(NamedTuple):
    """The arguments of `move_on_four`."""

    discs: int
    source: int
    target: int
    aside: int
    spare: int

    @property
    def move_count(self) -> int:
        return _count(self)

    def parts(self) -> tuple["AnyCall", ...]:
        discs, source, target, aside, spare = self
        large = large_discs(discs)
        return (
            FourPegCall(discs - large, source, aside, target, spare),
            Call(large, source, target, spare),
            FourPegCall(discs - large, aside, target, source, spare),
        )

    def moves(self) -> Iterator[Move]:
        return move_on_four(*self)


AnyCall = Call | RuledCall | FourPegCall


@cache
def _count(call: RuledCall | FourPegCall) -> int:
    return sum(part.move_count for part in call.parts()) if call.discs else 0
