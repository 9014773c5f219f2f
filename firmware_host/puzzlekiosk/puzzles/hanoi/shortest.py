"""The shortest way between any two positions (Hinz; Romik), under any rule.

A solution may have 2^64 moves, but it is always a short list of stages. A stage moves a whole tower, and
a single move is a tower of one disc. So counting, skipping and looking ahead make none of the moves.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain, pairwise
from numbers import Integral
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.recursive import Call
from puzzlekiosk.puzzles.hanoi.rules import Move, Position, Rule, disc_count, ways
from puzzlekiosk.puzzles.hanoi.variants import AnyCall, FourPegCall, RuledCall

MOST_DISCS_SEARCHED = 12  # on four pegs, which then have 17 million positions

Stages = tuple[AnyCall, ...]
Pegs = tuple[int, ...]  # the peg of each disc, the smallest first


def distance(start: Position, goal: Position, rule: Rule = "classic") -> int:
    return _length(_stages(start, goal, rule))


def shortest_moves(start: Position, goal: Position, skip: int = 0, rule: Rule = "classic") -> Iterator[Move]:
    _, to_come = _split(_stages(start, goal, rule), skip)
    return chain.from_iterable(call.moves() for call in to_come)


def position_after(start: Position, goal: Position, moves: int, rule: Rule = "classic") -> Position:
    """Where `shortest_moves` stands after so many moves; the goal, if it has fewer."""
    done, _ = _split(_stages(start, goal, rule), moves)
    return reduce(_after_call, done, start)


def discs_to_search(start: Position, goal: Position) -> int:
    """0 where the shortest way is worked out directly, as it always is on three pegs."""
    now, wanted = _out_of_place(_pegs_by_disc(start), _pegs_by_disc(goal))
    return len(now) if len(start) > 3 and not _are_towers(now, wanted) else 0


def quick_moves(start: Position, goal: Position) -> tuple[Iterator[Move], int]:
    """A way that needs no search, and its length. On four pegs it is not always the shortest."""
    stages = _between(_pegs_by_disc(start), _pegs_by_disc(goal), len(start), "classic")
    return chain.from_iterable(call.moves() for call in stages), _length(stages)


def moves_by_disc(start: Position, goal: Position) -> dict[int, int]:
    """How often each disc moves in `shortest_moves`, the smallest first."""
    counts, position = dict.fromkeys(range(1, disc_count(start) + 1), 0), start
    for call in _stages(start, goal):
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
    spare = _others(now[-1], target)[0]
    is_free = all(peg == spare for peg in now[:-1])
    return Subtask(range(largest, largest + 1), target) if is_free else Subtask(range(1, largest), spare)


def _stages(start: Position, goal: Position, rule: Rule = "classic") -> Stages:
    if disc_count(start) != disc_count(goal):
        raise InputError(f"the start has {disc_count(start)} discs but the goal has {disc_count(goal)}")
    now, wanted = _out_of_place(_pegs_by_disc(start), _pegs_by_disc(goal))
    if not (discs := discs_to_search(start, goal)):
        return _between(now, wanted, len(start), rule)
    if discs > MOST_DISCS_SEARCHED:
        raise InputError(
            f"on four pegs, the limit is {MOST_DISCS_SEARCHED} discs for all but a tower to a tower, "
            f"not counting large ones that stay; here there are {discs}"
        )
    from puzzlekiosk.puzzles.hanoi import four_pegs  # only this pays for importing numpy

    return tuple(_one_disc(*move) for move in four_pegs.shortest_moves(now, wanted))


@lru_cache(maxsize=1024)  # from one move of a game to the next, the goal stays and most discs do
def _between(now: Pegs, wanted: Pegs, pegs: int, rule: Rule) -> Stages:
    """The largest disc that is out of place goes straight there, or by way of the spare peg."""
    now, wanted = _out_of_place(now, wanted)
    if not now:
        return ()
    source, target = now[-1], wanted[-1]
    if _are_towers(now, wanted):
        return (_tower(len(now), source, target, pegs, rule),)

    def by_way_of(*stops: int) -> Stages:
        stages, smaller = list[AnyCall](), now[:-1]
        for move in pairwise((source, *stops, target)):
            aside = (_others(*move)[0],) * len(smaller)
            stages += *_between(smaller, aside, pegs, rule), _one_disc(*move)
            smaller = aside
        return (*stages, *_between(smaller, wanted[:-1], pegs, rule))

    spare = _others(source, target)[0]
    if Move(source, target) not in ways(pegs, rule):
        return by_way_of(spare)
    # Two moves can be the shorter way only under the classic rule, and only if neither end is a tower.
    if rule == "classic" and len(set(now)) > 1 and len(set(wanted)) > 1:
        return min(by_way_of(), by_way_of(spare), key=_length)
    return by_way_of()


def _out_of_place(now: Pegs, wanted: Pegs) -> tuple[Pegs, Pegs]:
    """Both positions, without the large discs that can stay where they are."""
    discs = len(now)
    while discs and now[discs - 1] == wanted[discs - 1]:
        discs -= 1
    return now[:discs], wanted[:discs]


def _are_towers(now: Pegs, wanted: Pegs) -> bool:
    return len(set(now)) <= 1 and len(set(wanted)) <= 1


def _split(stages: Stages, moves: int) -> tuple[Stages, Stages]:
    """The stages of the first so many moves, and those of the rest."""
    if not isinstance(moves, int | Integral) or moves < 0:  # half a move would be split for ever
        raise InputError(f"a number of moves is a whole number, 0 or more, not {moves!r}")
    moves = int(moves)
    done, to_come = [], list(stages[::-1])
    while moves and to_come:
        call = to_come.pop()
        if call.move_count <= moves:
            done.append(call)
            moves -= call.move_count
        else:
            to_come += (part for part in reversed(call.parts()) if part.discs)
    return tuple(done), tuple(to_come[::-1])


def _after_call(position: Position, call: AnyCall) -> Position:
    pegs = list(position)
    pegs[call.source] = position[call.source][: -call.discs]
    pegs[call.target] = position[call.target] + position[call.source][-call.discs :]
    return tuple(pegs)


def _pegs_by_disc(position: Position) -> Pegs:
    return tuple(
        peg for _, peg in sorted((disc, peg) for peg, discs in enumerate(position) for disc in discs)
    )


def _tower(discs: int, source: int, target: int, pegs: int, rule: Rule) -> AnyCall:
    first, second = _others(source, target)
    if pegs > 3:
        return FourPegCall(discs, source, target, first, second)
    return Call(discs, source, target, first) if rule == "classic" else RuledCall(discs, source, target, rule)


def _one_disc(source: int, target: int) -> Call:
    return Call(1, source, target, _others(source, target)[0])


@cache
def _others(source: int, target: int) -> list[int]:
    """The two other pegs of four. With three pegs, the first of them is the spare."""
    return [peg for peg in range(4) if peg not in (source, target)]


def _length(stages: Stages) -> int:
    return sum(call.move_count for call in stages)
