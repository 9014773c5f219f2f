"""Finds where a second run begins, in the output of a program that solves the puzzle more than once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from puzzlekiosk.reading.hanoi.sheet import Written


def second_run(moves: Sequence[Written], counts: Iterable[tuple[int, int]]) -> int | None:
    """The line where a second run begins, or None. `counts` pairs each line's number with its moves."""
    first = _run_length(moves, 0)
    second = _run_length(moves, first) if first else 0
    # A single move is a whole run for one disc, but is more often a slip.
    is_plain = min(first, second) > 1 or (second > 1 and _run_length(moves, first + second) > 1)
    blocks, at, last, line = dict[int, int](), 0, (-1, 0), None
    for number, count in counts:
        if number > last[0] + 1 or max(count, last[1]) > 2:
            blocks[at] = number
        if at <= first:
            line = number
        at, last = at + count, (number, count)
    if is_plain:
        return line
    # A wrong run moves no whole tower, so look for blocks of moves with other lines between them.
    lengths = [end - start for start, end in pairwise([*blocks, len(moves)])]
    all_begin_anew = all(moves[start].source == moves[0].source for start in blocks)
    are_runs = sum(length > 2 for length in lengths) > 1 or (second > 1 and first in blocks)
    return list(blocks.values())[1] if all_begin_anew and are_runs else None


def _run_length(moves: Sequence[Written], start: int) -> int:
    """How many moves from `start` on take a whole tower, of any height, to another peg. 0 if none do."""
    pegs: dict[str, list[int]] = defaultdict(list)
    home = moves[0].source
    taken = length = 0  # The height is unknown, so the home peg supplies a larger disc whenever it is empty.
    for at in range(start, len(moves)):
        source, target, *_ = moves[at]
        if source == home and not pegs[source]:
            pegs[source].append(taken := taken + 1)
        if source == target or not pegs[source] or (pegs[target] and pegs[target][-1] < pegs[source][-1]):
            break
        pegs[target].append(pegs[source].pop())
        if target != home and len(pegs[target]) == taken:
            length = at + 1 - start
    return length
