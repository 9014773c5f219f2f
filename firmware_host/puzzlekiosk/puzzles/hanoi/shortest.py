"""The shortest way between any two positions (Hinz; Romik).

A solution may have 2^64 moves, but it is always a short plan: a list of whole towers to move, in which
a single move is a tower of one disc. So counting, skipping and looking ahead make none of the moves.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain, starmap
from numbers import Integral
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.recursive import Call, move_tower
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, disc_count

Plan = list[Call]
Pegs = tuple[int, ...]  # the peg of each disc, the smallest first


def distance(start: Position, goal: Position) -> int:
    return _length(_plan(start, goal))


def shortest_moves(start: Position, goal: Position, skip: int = 0) -> Iterator[Move]:
    _, to_come = _split(_plan(start, goal), skip)
    return chain.from_iterable(starmap(move_tower, to_come))


def position_after(start: Position, goal: Position, moves: int) -> Position:
    """Where `shortest_moves` stands after so many moves; the goal, if it has fewer."""
    done, _ = _split(_plan(start, goal), moves)
    return reduce(_after_call, done, start)


def moves_by_disc(start: Position, goal: Position) -> dict[int, int]:
    """How often each disc moves in `shortest_moves`, the smallest first."""
    counts, position = dict.fromkeys(range(1, disc_count(start) + 1), 0), start
    for call in _plan(start, goal):
        for height, disc in enumerate(position[call.source][-call.discs :]):
            counts[disc] += 1 << height
        position = _after_call(position, call)
    return counts


class Subtask(NamedTuple):
    discs: range
    peg: int


def subtask(position: Position, goal: Position) -> Subtask | None:
    """Which third of the recursion is under way: the block aside, the largest across, or the block on top.

    None at the goal, and where the goal is not one tower.
    """
    now, wanted = _pegs_by_disc(position), _pegs_by_disc(goal)
    if len(set(wanted)) > 1 or now == wanted:
        return None
    largest, target = len(now), wanted[0]
    if now[-1] == target:
        return Subtask(range(1, largest), target)
    spare = _third(now[-1], target)
    is_free = all(peg == spare for peg in now[:-1])
    return Subtask(range(largest, largest + 1), target) if is_free else Subtask(range(1, largest), spare)


def _plan(start: Position, goal: Position) -> Plan:
    if disc_count(start) != disc_count(goal):
        raise InputError(f"the start has {disc_count(start)} discs but the goal has {disc_count(goal)}")
    now, wanted = _pegs_by_disc(start), _pegs_by_disc(goal)
    while now and now[-1] == wanted[-1]:
        del now[-1], wanted[-1]
    if not now:
        return []
    source, target = now.pop(), wanted.pop()
    return _either_way(source, target, tuple(now), tuple(wanted))


def _either_way(source: int, target: int, now: Pegs, wanted: Pegs) -> Plan:
    spare = _third(source, target)
    # The largest disc that is out of place goes straight there, or by way of the spare peg.
    straight = [*_gather(now, spare), _tower(1, source, target), *_scatter(spare, wanted)]
    by_the_spare = [
        *_gather(now, target),
        _tower(1, source, spare),
        _tower(len(now), target, source),
        _tower(1, spare, target),
        *_scatter(source, wanted),
    ]
    return [call for call in min(straight, by_the_spare, key=_length) if call.discs]


@lru_cache(maxsize=1024)  # from one move of a game to the next, the goal stays and most discs do
def _gather(pegs: Pegs, target: int) -> tuple[Call, ...]:
    """Makes one tower of discs that stand on `pegs`."""
    if not pegs:
        return ()
    smaller, source = pegs[:-1], pegs[-1]
    if source == target:
        return _gather(smaller, target)
    spare = _third(source, target)
    return (*_gather(smaller, spare), _tower(1, source, target), _tower(len(smaller), spare, target))


def _scatter(source: int, pegs: Pegs) -> Plan:
    return [_tower(call.discs, call.target, call.source) for call in reversed(_gather(pegs, source))]


def _split(plan: Plan, moves: int) -> tuple[Plan, Plan]:
    """The plan's first moves, and the rest."""
    if not isinstance(moves, int | Integral) or moves < 0:  # half a move would be split for ever
        raise InputError(f"a number of moves is a whole number, 0 or more, not {moves!r}")
    moves = int(moves)
    done, to_come = [], plan[::-1]
    while moves and to_come:
        call = to_come.pop()
        if call.move_count <= moves:
            done.append(call)
            moves -= call.move_count
        else:
            to_come += call.on_top, call._replace(discs=1), call.aside
    return done, to_come[::-1]


def _after_call(position: Position, call: Call) -> Position:
    pegs = list(position)
    pegs[call.source] = position[call.source][: -call.discs]
    pegs[call.target] = position[call.target] + position[call.source][-call.discs :]
    return tuple(pegs)


def _pegs_by_disc(position: Position) -> list[int]:
    return [peg for _, peg in sorted((disc, peg) for peg, discs in enumerate(position) for disc in discs)]


@cache
def _tower(discs: int, source: int, target: int) -> Call:
    return Call(discs, source, target, _third(source, target))


def _third(peg: int, other: int) -> int:
    return 3 - peg - other


def _length(plan: Plan) -> int:
    return sum(call.move_count for call in plan)
