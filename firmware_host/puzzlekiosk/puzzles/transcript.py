"""Finds the moves among the rest of what a pupil or a program printed, for either puzzle."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.text import numbered_lines, plain, quoted, unwrapped

MAX_MOVES = 2**21

Token = TypeVar("Token")

_NUMBER_SIGN = re.compile(r"(?<=dis[ck] |move |step |tile )#(?=[0-9])|#(?=[0-9]+:)")
_COMMENT = re.compile("#|//")
_ECHO = re.compile(r"\s*(board|start|goal|result|search)\s*:")
_NUMBERING = re.compile(
    r"""\s*"?(?: step[ ]?[0-9]+[:.)]? | (?:move|no\.?)[ ]?[0-9]+\s*: | 第\s*[0-9]+\s*[步次] | 步骤\s*[0-9]+
              | [0-9]+\s*[:)] | [0-9]+\.(?![0-9]|\s+[0-9]+\.(?![0-9])) )  # but `3. 2. 1.` are NumPy's tiles
        (?=.*[\w←-↓])""",
    re.VERBOSE,
)
_NUMBERING_WITHIN = re.compile(r"(?:^|[\s,;])(?:step ?)?([0-9]+)[.:)] *(?=[^\W\d]|[←-↓]|(?<= )[0-9])")
_COUNT_REMARK = re.compile(r"\([0-9]+ ?(?:moves?|steps?|步)\)|^\s*[0-9]+ ?(?:moves?|steps?|步) ?:")
_COUNT = re.compile(r"\W*(?:(?:moves|steps)\s*[:=,;\t]\s*[0-9]+|[0-9]+ ?(?:moves?|steps?|步))\W*")
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])\.0+(?:e\+00)?\b")
_JSON_KEYS = ("tiles", "moves", "solution", "path", "actions")


class ProseError(InputError):
    """A line of words that has no move in it: a title above the moves, or a remark below."""


@dataclass
class Transcript(Generic[Token]):
    lines: list[tuple[Token, ...]] = field(default_factory=list)
    skipped_lines: list[int] = field(default_factory=list)


def read_transcript(text: str, read_line: Callable[[str], tuple[Token, ...]]) -> Transcript[Token]:
    """Prose may stand before and after the moves. Between them it is more likely a mistyped move."""
    transcript = Transcript[Token]()
    read_line = lru_cache(maxsize=4096)(read_line)  # a long solution is the same few lines over and over
    prose: InputError | None = None
    count = 0
    for number, line in _lines(text):
        try:
            if _COUNT.fullmatch(line):
                raise ProseError(f"{quoted(line)} is a count, not a move")
            tokens = read_line(line)
        except ProseError as error:
            prose = prose or InputError(f"line {number}: {error}")
            transcript.skipped_lines.append(number)
            continue
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        if tokens:
            if prose and transcript.lines:
                raise prose
            prose = None
            transcript.lines.append(tokens)
            check_move_count(count := count + len(tokens))
    if prose and not transcript.lines:
        raise prose
    return transcript


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise InputError(f"too many moves; the limit is {MAX_MOVES:,}")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    boards = 0
    for number, raw in _json_items(text) or numbered_lines(text):
        line = _COMMENT.split(_NUMBER_SIGN.sub("", plain(raw)), maxsplit=1)[0]
        # `solve` labels what it understood and how it fared, and `check` reads back what `solve` writes.
        echo = _ECHO.match(line)
        if echo and (echo[1] != "result" or re.search("moves?\\b|impossible|limit|budget", line)):
            boards += echo[1] == "board"
            if boards > 1:
                raise InputError(f"line {number}: a second board begins; check one solution at a time")
            continue
        line = _COUNT_REMARK.sub(" ", unwrapped(line))
        for part in _without_numbering(line):
            yield number, _ZERO_DECIMALS.sub("", part)


def _without_numbering(line: str) -> list[str]:
    if not (numbering := _NUMBERING.match(line)):
        return [line]
    parts = _NUMBERING_WITHIN.split(line)  # `1. up 2. left`
    numbers = parts[1::2]
    if len(numbers) > 1 and numbers == list(map(str, range(1, len(numbers) + 1))):
        return parts[::2]
    return [line[numbering.end() :]]


def _json_items(text: str) -> Iterator[tuple[int, str]] | None:
    """JSON has its own idea of lines: a move may be spread over several, or a million share one."""
    if not re.match(r"\s*[{[]", text):
        return None
    try:
        moves = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(moves, dict):
        moves = next((moves[key] for key in _JSON_KEYS if key in moves), moves)
    if moves is None:
        raise InputError("this answer has no moves to check")
    if not isinstance(moves, list) or all(isinstance(move, int) or len(str(move)) == 1 for move in moves):
        moves = [moves]
    check_move_count(len(moves))
    return ((1, str(move)) for move in moves)
