"""Finds the moves among the rest of what a pupil or a program printed, for either puzzle."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.reading.text import numbered_lines, on_line, plain, unwrapped, without_comment

MAX_MOVES = 2**20
MAX_LINE_CHARACTERS = 1_000_000

Token = TypeVar("Token")
Columns = Mapping[str, str]  # the headings that matter in a table, in order, and what to put before each cell

# `solve` labels what it understood and how it fared, and `check` reads back what `solve` writes.
_ECHO = re.compile(
    r"\s*(?:(?:board|start|goal|search)\s*:|result: (?:[0-9]+ moves?\b|impossible|no solution))"
)
_FIELD_END = re.compile("[,;\t|]")
_VALUE = re.compile(r".|\d+")  # and so no heading
_NUMBERING = re.compile(
    r"""\s*"?(?: step[ ]?[0-9]+[:.)]? | (?:move|no\.?)[ ]?[0-9]+\s*: | 第\s*[0-9]+\s*[步次] | 步骤\s*[0-9]+
              | [0-9]+\s*[:)] | [0-9]+\.(?![0-9]|\s+[0-9]+\.(?![0-9])) )  # but `3. 2. 1.` are NumPy's tiles
        (?=.*[\w←-↓])""",
    re.VERBOSE,
)
_NUMBERING_WITHIN = re.compile(r"(?:^|[\s,;])(?:step ?)?([0-9]+)[.:)] *(?=[^\W\d]|[←-↓]|(?<= )[0-9])")
_COUNT_REMARK = re.compile(r"\([0-9]+ ?(?:moves?|steps?|步)\)|^\s*[0-9]+ ?(?:moves?|steps?|步) ?:")
_COUNT = re.compile(r"\W*(?:(?:moves|steps)\s*[:=,;\t]\s*[0-9]+|[0-9]+ ?(?:moves?|steps?|步))\W*")
_REMARK = re.compile(
    r"""\W*(?:[a-z]+[ _])? (?:name|author|date|time|elapsed|method|algorithm|heuristic|memory|nodes|states)
        (?:[ _](?!solution|moves|path|steps|answer)[a-z]+)? \s*[:=]
      | \W*(?:姓名|学号|日期|算法|[^\W\d]{0,4}(?:时间|耗时|用时|[节结]点数?)) \s*[:=]
      | [^:=]*[:=]\s*[0-9]{1,3}(?:,[0-9]{3})+\s*$""",
    re.VERBOSE,
)
_ENUM_MEMBER = re.compile(r"<\w+\.(\w+): [^<>]{1,20}>")  # as Python prints one in a list
_FORMATTED_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,9}(?:(?:\.[0-9]+)?e\+[0-9]{1,2}|\.0+)\b")
_HEADING_WITHIN_LINES = 20
_COMMAS_A_MOVE = 4  # at most: step, disc, from, to
_WRAPPERS = 100  # lists and objects beside the moves
_REMEMBERED_LINES = 4096  # a long solution is the same few lines over and over
_COMPARED_LINES, _LIKENESS = 20, 0.7
_JSON_KEYS = ("tiles", "moves", "solution", "path", "actions")


class ProseError(InputError):
    """A line of words that has no move in it: a title above the moves, or a remark below.

    One that `is_move_like` is never passed over, though more lines may yet show what it is. One that `recurs`
    may stand between the moves too.
    """

    def __init__(self, why: str, is_move_like: bool = False, recurs: bool = False) -> None:
        super().__init__(why)
        self.is_move_like, self.recurs = is_move_like, recurs


class CaptionError(ProseError):
    """It is no move, however much it looks like one."""


class TidyLine(NamedTuple):
    number: int
    text: str
    in_table: bool = False


@dataclass
class Transcript(Generic[Token]):
    lines: list[tuple[Token, ...]] = field(default_factory=list)
    skipped_lines: list[int] = field(default_factory=list)


def read_transcript(
    lines: Iterable[TidyLine], read_line: Callable[[str], tuple[Token, ...]]
) -> Transcript[Token]:
    """Prose may stand before and after the moves. Between them, or like them, it may be a mistyped move."""
    transcript, count = Transcript[Token](), 0
    read_line = lru_cache(maxsize=_REMEMBERED_LINES)(read_line)
    prose: ProseError | None = None
    models: dict[str, None] = {}
    passed: deque[tuple[str, ProseError]] = deque(maxlen=_COMPARED_LINES)
    for number, line, in_table in lines:
        try:
            if (is_count := _COUNT.fullmatch(line)) or _REMARK.match(line):
                raise CaptionError(Message("moves.count" if is_count else "moves.remark", text=quoted(line)))
            tokens = read_line(line)
        except ProseError as error:
            problem = ProseError(on_line(number, reason(error)), error.is_move_like)
            if error.is_move_like or (in_table and not transcript.lines and re.search("[0-9]", line)):
                raise problem from error
            passed += [] if isinstance(error, CaptionError) else [(_outline(line), problem)]
            prose = prose or (None if error.recurs and transcript.lines else problem)
            transcript.skipped_lines.append(number)
            continue
        except InputError as error:
            raise InputError(on_line(number, reason(error))) from error
        if tokens:
            if prose and transcript.lines:
                raise InputError(reason(prose))
            prose = None
            transcript.lines.append(tokens)
            if len(transcript.lines) <= _COMPARED_LINES:
                models[_outline(line)] = None
            check_move_count(count := count + len(tokens))
    if prose and not transcript.lines:
        raise max(passed, key=lambda each: len(each[0]), default=("", prose))[1]
    for outline, problem in passed:
        if get_close_matches(outline, models, cutoff=_LIKENESS):
            raise ProseError(reason(problem), is_move_like=True)
    return transcript


def _outline(line: str) -> str:
    return re.sub("[0-9]+", "0", " ".join(line[:200].split()))


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise InputError(Message("moves.tooMany", limit=f"{MAX_MOVES:,}"))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    tidied = lru_cache(maxsize=_REMEMBERED_LINES)(_tidied)
    boards = 0
    for number, line in _json_items(text) or numbered_lines(text):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(on_line(number, Message("text.longLine", limit=f"{MAX_LINE_CHARACTERS:,}")))
        boards += line.startswith("board:")
        if boards > 1:
            raise InputError(on_line(number, Message("moves.secondBoard")))
        for part in tidied(line):
            yield number, part


def _tidied(line: str) -> list[str]:
    line = without_comment(plain(line)).partition("```")[0]
    if _ECHO.match(line):
        return []
    line = _COUNT_REMARK.sub(" ", _ENUM_MEMBER.sub(r"\1", unwrapped(line)))
    return [_FORMATTED_NUMBER.sub(_as_integer, part) for part in _without_numbering(line)]


def _as_integer(number: re.Match[str]) -> str:
    return f"{float(number[0]):.15g}"


def tidy_lines(text: str, columns: Columns) -> Iterator[TidyLine]:
    """Under a heading that names the columns, each row's cells are put in order and the rest left out."""
    heading: list[str] = []
    wanted: list[tuple[str, int]] = []
    for index, (number, line) in enumerate(_lines(text)):
        fields = _fields(line) if wanted or index < _HEADING_WITHIN_LINES else []
        if wanted and len(fields) > max(at for _, at in wanted):
            if fields != heading and any(fields[at].strip("-:") for _, at in wanted):
                yield TidyLine(number, " ".join(prefix + fields[at] for prefix, at in wanted), in_table=True)
        elif not wanted and fields[1:] and columns.keys() & fields and not any(map(_VALUE.fullmatch, fields)):
            heading = fields
            wanted = [(prefix, fields.index(name)) for name, prefix in columns.items() if name in fields]
        else:
            yield TidyLine(number, line)


def _fields(line: str) -> list[str]:
    return [field.strip("\"' ") for field in _FIELD_END.split(line)]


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
    # Counted first, since each list or object takes some forty times its size in memory.
    check_move_count(max(text.count(",") // _COMMAS_A_MOVE, text.count("[") + text.count("{") - _WRAPPERS))
    try:
        moves = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(moves, dict):
        moves = next((moves[key] for key in _JSON_KEYS if key in moves), moves)
    if moves is None:
        raise InputError(Message("moves.none"))
    if not isinstance(moves, list) or all(isinstance(move, int) or len(str(move)) == 1 for move in moves):
        moves = [moves]
    check_move_count(len(moves))
    return ((1, str(move)) for move in moves)
