"""Reads the moves that a program printed, with the pegs called as the program calls them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.hanoi.calls import Calls
from puzzlekiosk.judging.hanoi.made import Evidence, Made
from puzzlekiosk.judging.running.values import Key, Thing
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES
from puzzlekiosk.reading.hanoi.moves import moves_by_line
from puzzlekiosk.reading.hanoi.names import known_orders
from puzzlekiosk.reading.hanoi.sheet import Written
from puzzlekiosk.reading.text import plain

MAX_READ_CHARACTERS = 10_000  # of one printed line
MAX_WORDINGS = 6  # that are tried apart

Lines = list[tuple[int, str]]  # each with the index of its event


def name_of(key: Key) -> str | None:
    """What `check` would call this peg."""
    return None if isinstance(key, Thing) else plain(str(key)).strip()


def printed_moves(said: Iterable[tuple[int, str]], calls: Calls) -> Iterator[Evidence]:
    """The moves in all the lines, then in some wordings only, since others may be headings or debugging."""
    lines, given = list(said), [key for key in calls.given if not isinstance(key, Thing)]
    if not lines:
        return
    yield Evidence("printed", _moves(lines, given, calls.sample), lines=lines)
    wordings: dict[str, Lines] = defaultdict(list)
    masks = dict.fromkeys(map(str, [*given, *PEG_NAMES[:3]]), "0")
    for (at, line), masked in zip(lines, _renamed(lines, masks), strict=True):
        wordings[" ".join(re.sub("[0-9]+", "0", masked[1]).split())].append((at, line))
    # A wording that only the base case prints may be a move too many, so it is never left out.
    based = [each for each in wordings.values() if all(_is_in_base_case(at, calls) for at, _ in each)]
    others = sorted((each for each in wordings.values() if each not in based), key=len, reverse=True)
    for size in (1, 2) if len(wordings) > 1 else ():
        for kept in combinations(others[:MAX_WORDINGS], size):
            some = sorted(line for each in (*based, *kept) for line in each)
            yield Evidence("guessed", _moves(some, given, calls.sample), lines=some)


def as_text(lines: Lines, pegs: Sequence[Key]) -> str:
    """The lines as one text, with A, B and C in place of the pegs that are named by strings."""
    letters = {key: letter for key, letter in zip(pegs, PEG_NAMES, strict=False) if isinstance(key, str)}
    return "\n".join(line for _, line in _renamed(lines, letters))


def _is_in_base_case(at: int, calls: Calls) -> bool:
    maker = calls.maker_of(calls.run.events[at].call)
    is_inner = maker.caller is not None and calls.run.calls[maker.caller].code is maker.code
    return is_inner and calls.count_of(maker) == 1


def _renamed(lines: Lines, names: Mapping[str, str]) -> Lines:
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    mention = re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(longest_first) or '(?!)'})(?![A-Za-z0-9])")
    return [(at, mention.sub(lambda name: names[name[0]], line[:MAX_READ_CHARACTERS])) for at, line in lines]


def _moves(lines: Lines, given: Sequence[Key], sample: Sequence[str]) -> list[Made]:
    """The moves in the lines, by whichever names for the pegs give the most. Other lines are ignored."""
    as_is = _read(lines) or _read([*((-1, line) for line in sample), *lines])
    own = {name_of(key): key for key in given}
    used = {name for _, line in as_is for move in line for name in move[:2]}
    readings = [_moves_in(as_is, own if len(own) == len(given) else {})]
    words = {key: letter for key, letter in zip(given, PEG_NAMES, strict=False) if isinstance(key, str)}
    if words and len(readings[0]) < len(lines) and not known_orders({word.lower() for word in words}, 3):
        readings.append(_moves_in(_read(_renamed(lines, words)), {words[key].lower(): key for key in words}))
    if known_orders(used, 3) or (len(used) <= 3 and not words):
        readings.append(_moves_in(as_is, {name: name.upper() if len(name) == 1 else name for name in used}))
    return max(readings, key=len)


def _read(lines: Lines) -> list[tuple[int, tuple[Written, ...]]]:
    with suppress(InputError):
        moves = moves_by_line([" ".join(line[:MAX_READ_CHARACTERS].splitlines()) for _, line in lines])
        return [(lines[at][0], moves[at]) for at in moves if moves[at] and lines[at][0] >= 0]
    return []


def _moves_in(lines: list[tuple[int, tuple[Written, ...]]], pegs: Mapping[str | None, Key]) -> list[Made]:
    known = [
        (at, line) for at, line in lines if all(move.source in pegs and move.target in pegs for move in line)
    ]
    # Beside lines of one move, a line of several is a summary, or four numbers printed to find a bug.
    single = [(at, line) for at, line in known if len(line) == 1]
    moves = [(at, move) for at, line in single or known for move in line]
    # A number that never changes is a count, unless a word calls it a disc.
    is_count = len({move.disc for _, move in moves}) == 1
    return [
        Made(at, pegs[move.source], pegs[move.target], None if is_count and not move.is_named else move.disc)
        for at, move in moves
    ]
