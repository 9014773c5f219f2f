"""What a pupil or a program printed, tidied for either puzzle's reader.

Comments and numbering go. JSON and tables become a line for each move.
"""

import json
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import compress, islice
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.reading.text import (
    numbered_lines,
    on_line,
    plain,
    unwrapped,
    without_comment,
)

MAX_MOVES = 2**20
MAX_LINE_CHARACTERS = 1_000_000
MAX_DIFFERENT_LINES = 100_000

Columns = Mapping[str, str]  # the table headings to keep, in order, each with a prefix for its cells

# A label for the state that is wanted, which the program may never have reached.
WANTED = re.compile(r"(?:.*\W)?(?:goal|expected|desired|objetivo|meta)(?: state| board)?:|目标(?:状态)?:")
NUMBER_SIGN = re.compile("[#＃](?=[0-9])")
# `check` must be able to read what `solve` prints, so it skips these labelled lines of that output.
_ECHO = re.compile(
    r"(?:board|start|goal): [0-9 ]*/[0-9 /]*$|search: [0-9]|result: (?:[0-9]+ move|imp|no sol)"
)
_FIELD_END = re.compile(r" *[,;\t|] *|  +")
_VALUE = re.compile(r".|.*\d.*")  # A field that is one character, or has a digit, is no heading.
_NUMBERING = re.compile(
    r"""\s*"?(?: (?:step|paso)[ ]?[0-9]++(?:[ ]?(?:/|of|de)[ ]?[0-9]++)?[:.)]? | (?:move|no\.?)[ ]?[0-9]+\s*:
              | 第\s*[0-9]+\s*[步次] | 步骤\s*[0-9]++ | [(\[]?\s*[0-9]+[ ]?(?:/|of)[ ]?[0-9]+[]):]
              | [0-9]+\s*[:)] | [0-9]+\.(?![0-9]|\s+[0-9]+\.(?![0-9])) )  # but `3. 2. 1.` are NumPy's tiles
        (?=.*[\w←-↓])""",
    re.VERBOSE,
)
_NUMBERING_WITHIN = re.compile(r"(?:^|[\s,;])(?:step ?)?([0-9]+)[.:)] *(?=[^\W\d]|[←-↓]|(?<= )[0-9])")
_COUNT_REMARK = re.compile(r"(?<=\w) ?\([0-9]+ ?(?:moves?|steps?|步)\)|^[0-9]+ ?(?:moves?|steps?|步) ?:")
_FORMATTED_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,9}(?:(?:\.[0-9]+)?e\+[0-9]{1,2}|\.0+)\b")
_HEADING_WITHIN_LINES = 20
_COMMAS_A_MOVE = 4  # at most: step, disc, from, to
_WRAPPERS = 100  # lists and objects beside the moves
_JSON_KEYS = ("tiles", "moves", "solution", "path", "actions")


class Printout(NamedTuple):
    lines: list[str]  # Equal lines share one string, since a long solution repeats the same few.
    # The number that each line had in the original text.
    numbers: Sequence[int]

    def with_lines(self, others: Iterable[str]) -> "Printout":
        """A copy with each line replaced by its counterpart in `others`. Empty lines are dropped."""
        lines = list(others)
        return Printout(list(filter(None, lines)), array("I", compress(self.numbers, lines)))

    def about(self, line: str, code: str) -> str:
        """The message with this code about a line, which it quotes and numbers."""
        return on_line(self.numbers[self.lines.index(line)], Message(code, text=quoted(line)))


def printout_of(text: str, columns: Columns, prepare: Callable[[str], str] = str) -> Printout:
    """Tidies a text. `prepare` is applied to each line first, before it is put into lower case."""
    printout = Printout([], numbers := array("I"))

    @lru_cache(maxsize=4096)
    def tidied(line: str) -> list[str]:
        return [known.setdefault(part, part) for part in _tidied(prepare(line)) if part]

    known: dict[str, str] = {}
    for number, line in _json_items(text) or numbered_lines(text):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(on_line(number, Message("text.longLine", limit=numeral(MAX_LINE_CHARACTERS))))
        for part in tidied(line):
            printout.lines.append(part)
            numbers.append(number)
        if len(known) > MAX_DIFFERENT_LINES:
            raise InputError(on_line(number, Message("moves.tooVaried", limit=numeral(MAX_DIFFERENT_LINES))))
    return _without_table(printout, columns)


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise InputError(Message("moves.tooMany", limit=numeral(MAX_MOVES)))


def why_no_moves(printout: Printout) -> str:
    if not printout.lines:
        return Message("moves.empty")
    longest = max(printout.lines[:_HEADING_WITHIN_LINES], key=len)
    is_length = len(printout.lines) == 1 and len(re.findall("[0-9]+", longest)) == 1 and len(longest) < 24
    return printout.about(longest, "moves.length" if is_length else "moves.none")


def is_like(line: str, moves: Sequence[str], likeness: float = 0.8) -> bool:
    """Whether the line is a near copy of one of the `moves`, as a mistyped move would be."""
    return bool(get_close_matches(outline(line), map(outline, moves), cutoff=likeness))


def form(line: str) -> str:
    """The line with each word made `a` and each number `0`, so that only its layout is compared."""
    return re.sub(r"[^\W\d]+", "a", outline(line))


def outline(line: str) -> str:
    return re.sub("[0-9]+", "0", " ".join(line[:200].split()))


def _tidied(line: str) -> list[str]:
    whole = plain(line)
    line = without_comment(whole).partition("```")[0].strip(" ")
    if _ECHO.match(whole) or not re.search(r"\[]|^\.\.\.$|[\w^<←-⇿▲-◀➔-➡⬅-⬇]", line):
        return []
    parts = _without_numbering(_COUNT_REMARK.sub(" ", unwrapped(line)))
    return [
        _FORMATTED_NUMBER.sub(lambda number: f"{float(number[0]):.15g}", part).strip(" ") for part in parts
    ]


def _without_numbering(line: str) -> list[str]:
    if not (numbering := _NUMBERING.match(line)):
        return [line]
    parts = _NUMBERING_WITHIN.split(line)  # `1. up 2. left`
    numbers = parts[1::2]
    if len(numbers) > 1 and numbers == list(map(str, range(1, len(numbers) + 1))):
        return parts[::2]
    if (
        numbers
        and re.search(r"\w\s{2,}[0-9]+\. +[^\W\d]", line)
        and int(numbers[-1][:9]) - int(numbers[0][:9]) >= len(numbers)
    ):
        raise InputError(Message("moves.inColumns", text=quoted(line)))
    return [line[numbering.end() :]]


def _without_table(printout: Printout, columns: Columns) -> Printout:
    """If a heading names some of the `columns`, cuts each row below it down to those cells, in order."""
    rows = [*map(_fields, printout.lines[:_HEADING_WITHIN_LINES]), []]
    # Words that the next line repeats belong to a sentence such as `from  left  to  right`, not a heading.
    named = ((at, row) for at, row in enumerate(rows) if row[1:] and (columns.keys() & row) - {*rows[at + 1]})
    top, heading = next(((at, row) for at, row in named if not any(map(_VALUE.fullmatch, row))), (0, []))
    if not heading:
        return printout
    wanted = [(prefix, heading.index(name)) for name, prefix in columns.items() if name in heading]

    @lru_cache(maxsize=4096)
    def cells(line: str) -> str:
        if len(fields := _fields(line)) <= max(at for _, at in wanted):
            return line
        is_row = fields != heading and any(fields[at] for _, at in wanted)
        return " ".join(prefix + fields[at] for prefix, at in wanted) if is_row else ""

    return printout.with_lines([*printout.lines[:top], *map(cells, islice(printout.lines, top, None))])


def _fields(line: str) -> list[str]:
    return [field.strip("\"' ") for field in _FIELD_END.split(line)]


def _json_items(text: str) -> Iterator[tuple[int, str]] | None:
    """The moves of a JSON text, or None if it is not JSON. Its line breaks mean nothing."""
    if not re.match(r"\s*[{[]", text):
        return None
    # The size is checked before parsing, since a parsed list takes some forty times its text's memory.
    if text.rstrip().endswith(("]", "}")):
        check_move_count(
            max(text.count(",") // _COMMAS_A_MOVE, text.count("[") + text.count("{") - _WRAPPERS)
        )
    try:
        moves = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(moves, dict):
        moves = next((moves[key] or [] for key in _JSON_KEYS if key in moves), moves)
    if not isinstance(moves, list) or all(isinstance(move, int) or len(str(move)) == 1 for move in moves):
        moves = [moves] if moves else []
    check_move_count(len(moves))
    return ((1, str(move)) for move in moves)
