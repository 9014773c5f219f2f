"""Moves as a program made them, under its own names for the pegs."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from puzzlekiosk.judging.hanoi.calls import Calls
from puzzlekiosk.judging.running.values import Key

MOST_UNFINISHED = 300  # moves that are searched for the end of a first tower that is never finished


class Made(NamedTuple):
    event: int
    source: Key
    target: Key
    disc: int | None = None  # if the program named it


class Evidence(NamedTuple):
    """One way to tell what moves a run made."""

    kind: Literal["lists", "lent", "handed", "move", "printed", "guessed"]
    moves: list[Made]
    height: int | None = None  # of the tower, where its discs can be counted
    lines: Sequence[tuple[int, str]] = ()  # the printed lines that were read, each with its event


def keys_in(moves: Sequence[Made]) -> list[Key]:
    return list(dict.fromkeys(key for made in moves for key in (made.source, made.target)))


def first_tower(moves: list[Made], calls: Calls, discs: int, goal: Key | None, is_loose: bool) -> list[Made]:
    """The moves of the first tower, since a file may solve several.

    If `is_loose`, moves outside any launch also end a finished tower: a program may tidy up, or repeat them.
    """
    events, heights = calls.run.events, Counter({made.source: discs for made in moves[:1]})
    for count, (made, following) in enumerate(pairwise(moves), 1):
        heights[made.source] -= 1
        heights[made.target] += 1
        is_done = heights[made.target] == discs and goal in (None, made.target)
        if not is_done and count > MOST_UNFINISHED:
            continue
        one, other = (calls.launch_of(events[each.event].call, discs) for each in (made, following))
        if one is None or one is other:
            continue
        is_onward = following.source == made.target != goal and moves[-1].target != moves[0].source
        if is_onward and other and calls.count_of(other) == discs:
            continue  # The tower is only on its way to the goal, by a longer route.
        is_again = other is not None and other.code is one.code and (calls.count_of(other) or 0) >= discs
        if (is_done and (other is not None or is_loose)) or (is_again and calls.count_of(one) == discs):
            return moves[:count]
    return moves
