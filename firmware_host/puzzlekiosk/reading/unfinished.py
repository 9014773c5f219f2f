"""What can be said of moves while their text is still being written."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.rules import shape_of
from puzzlekiosk.reading.attempt import Attempt, no_attempt
from puzzlekiosk.reading.slide.entries import read_boards
from puzzlekiosk.reading.slide.judge import opening_of
from puzzlekiosk.reading.transcript import ProseError

Judge = Callable[[str], Attempt]

_LONE_NUMBER = re.compile(r"\s*[0-9]+ *\r?\n")
_SEPARATORS = " \t,;"


def judge_so_far(judge: Judge, start: Any, text: str) -> Attempt:
    """The moves on which all readings agree. It has a problem, or is unreadable, only if all of them do."""
    line_end = text.rfind("\n") + 1
    word_end = max(line_end, *(text.rfind(each) + 1 for each in _SEPARATORS))
    # The last word may be the beginning of a longer one, as 1 is of 12.
    if word_end < len(text) and not text[-1].isdecimal():
        with suppress(InputError):
            if not (attempt := _agreed(judge, start, text)).problem:
                return attempt
    if word_end > line_end:
        with suppress(InputError):
            return _agreed(judge, start, text[:word_end])
    try:
        return _agreed(judge, start, text[:line_end])
    except InputError as error:
        is_open_json = text.count("[") + text.count("{") > text.count("]") + text.count("}")
        is_early = isinstance(error, ProseError) or is_open_json or _may_list_boards(start, text)
        return no_attempt(start, None if is_early else str(error))


def _agreed(judge: Judge, start: Any, text: str) -> Attempt:
    best = judge(text)
    readings = [best, *best.rivals]
    if count := _LONE_NUMBER.match(text):  # It may be the number of moves, which only their end will tell.
        with suppress(InputError):
            rest = judge(text[count.end() :])
            readings += [rest, *rest.rivals] if rest.moves or best.problem else []
    legal = [reading.moves for reading in readings if not reading.problem]
    if not legal:
        return no_attempt(start) if _may_list_boards(start, text) else best
    shared = takewhile(lambda moves: len(set(moves)) == 1, zip(*legal, strict=False))
    return replace(no_attempt(start), moves=tuple(moves[0] for moves in shared))


def _may_list_boards(start: Any, text: str) -> bool:
    """One board alone is read as tiles, until a second has come."""
    if not isinstance(start[0], int) or len(text) >= opening_of(start):
        return False
    return sum(bool(entry.board) for entry in read_boards(text, shape_of(start))) == 1
