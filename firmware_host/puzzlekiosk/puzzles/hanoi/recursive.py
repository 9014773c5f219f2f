"""The recursive solver, and any moment of its run found without running it.

call   one run of `move_tower`; each makes exactly one move of its own
stack  the calls under way, the outermost first
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlekiosk.puzzles.hanoi.rules import Move


def move_tower(discs: int, source: int, target: int, spare: int) -> Iterator[Move]:
    if discs == 1:
        yield Move(source, target)
    else:
        yield from move_tower(discs - 1, source, spare, target)
        yield Move(source, target)
        yield from move_tower(discs - 1, spare, target, source)


class Call(NamedTuple):
    """The arguments of `move_tower`. The defaults take the tower from A to C."""

    discs: int
    source: int = 0
    target: int = 2
    spare: int = 1

    @property
    def move_count(self) -> int:
        return (1 << self.discs) - 1

    @property
    def aside(self) -> "Call":
        """The first inner call, which takes the smaller discs out of the way."""
        return Call(self.discs - 1, self.source, self.spare, self.target)

    @property
    def on_top(self) -> "Call":
        """The second inner call, which puts them back on the largest."""
        return Call(self.discs - 1, self.spare, self.target, self.source)

    def parts(self) -> tuple["Call", ...]:
        return self.aside, self._replace(discs=1), self.on_top

    def moves(self) -> Iterator[Move]:
        return move_tower(*self)


def stack_at(discs: int, move_number: int) -> tuple[Call, ...]:
    """The stack as a tower from A to C makes a move, the first move being number 1."""
    stack = [Call(discs)]
    if not 1 <= move_number <= stack[0].move_count:
        raise IndexError(f"there is no move {move_number}")
    # A call's own move is its middle one, so the number's bits, from the highest, choose the inner calls.
    while move_number != (middle := 1 << (stack[-1].discs - 1)):
        stack.append(stack[-1].on_top if move_number > middle else stack[-1].aside)
        move_number %= middle
    return tuple(stack)
