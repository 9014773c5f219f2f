"""Tells what each line of a text is, and strips the comments, labels, quotes and brackets from cells."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.rules import Shape
from puzzlekiosk.reading.slide.cells import (
    PACKED,
    SQUARE_COUNTS,
    WIDEST_ROW,
    WORD,
    cell_words,
    digit_count,
    is_cell,
)
from puzzlekiosk.reading.text import (
    INNERMOST_LIST,
    check_line_count,
    numbered_lines,
    plain,
    unwrapped,
    without_comment,
)

MAX_LINE_CHARACTERS = 100_000
MAX_BOARD_CHARACTERS = 2_000


class Kind(Enum):
    EMPTY = auto()
    TITLE = auto()
    GOAL_LABEL = auto()
    NUMBER = auto()  # a size or a count
    ROW = auto()
    LISTED_ROW = auto()  # a row that was in brackets, so its spacing shows no columns
    BOARD = auto()
    REFUSED = auto()  # The line's text is the reason.


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    touches: bool = False  # no empty line stands above it
    size: Shape | None = None  # what a size line or an option has said


# Such as `Enter the goal state:`, but not `Steps to goal:`.
GOAL_LABEL = re.compile(
    r"""\W{0,99} (?:(?!to\b|for\b|from\b|and\b)[a-zé]{1,20}[ _.]){0,3}?
        (?:goal|target|final|end|(?:desired|solved)(?=[ _]?[a-z])|ziel|objetivo|meta|目[标標]|最终|终止|结束)
        [ _]?(?:state|board|config[a-z]*|positions?|puzzle|matrix|grid|layout|arrangement|node|zustand|状.)?
        (?:[ ]is|为|是)? (?:\[[0-9]*\])* ["'\s]* (?:[:=]|$|(?=[0-9[({]))""",
    re.VERBOSE,
)
_LISTS_PLACES = re.compile(
    r"(?:position|place|location|index|cell)s? (?:of|for) (?:each|every) tile|pos\w*_of_\w*0"
)
_SEED = re.compile(r"\s*[0-9]+x[0-9]+#\S")
_BORDER = re.compile(r"[-=+_*~:|\s]{3,}|[][(){}'\",;\s]+")
_DATE_OR_TIME = re.compile(
    r"\b[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}|\b[0-9]{1,2}(?::[0-9]{2}){1,2}\b"
)
_TITLE_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?e\+[0-9]+|[^\W_]+")
_LABEL = re.compile(r"\W*[^\W\d_][^:=]*[:=]")
_ONLY_NUMBERS = re.compile(r"[ \t,;]*[0-9][0-9 \t,;]*")
_TILES_AND_A_HASH = re.compile(
    r"(?:[][ \t,;/|]*[0-9]{1,2}\b)+[][ \t,;/|]*#(?:[][ \t,;/|]+[0-9]{1,2})*[][ \t,;/|]*"
)
_FILLED_BY_COLUMNS = re.compile(r"\bmatrix\(c\((?!.*byrow ?= ?t)")
_JOINED = re.compile(r"(?<![\w.-])\w+([-._:])\w+(?:\1\w+)+")
_QUOTED = re.compile("\"[^\"]*\"|'[^']*'")
_COLUMN_LETTERS = re.compile(r"\W*a[\" ]*[,;\t]\W*b\W+c(?:\W+d)?\W*")
_NO_CELL = re.compile(r"->|→|/\s*$")  # arrows, and the end of a row
_CELL_HEADING = re.compile(r"[a-z]|[a-z_ ]*[0-9]+(?:[a-z_ ]+[0-9]+)?|(gap|blank|empty|hueco|空格)")
_UNQUOTED = str.maketrans("'\"`", "   ")
_UNBRACKETED = str.maketrans("[](){}", "      ")


def read_lines(text: str) -> Iterator[Line]:
    """Comments and the borders of boxes yield nothing; a list of lists yields each inner list."""
    count, touches = 0, False
    for number, line in numbered_lines(text):
        if len(line) > MAX_LINE_CHARACTERS:
            yield Line(number, Kind.REFUSED, Message("text.longLine", limit=numeral(MAX_LINE_CHARACTERS)))
            continue
        if why := _why_not_cells(line := plain(line)):
            yield Line(number, Kind.REFUSED, why)
            return
        for kind, content in _classify(line):
            check_line_count(count := count + 1)  # one line may hold thousands of lists
            if kind is not Kind.EMPTY:
                yield Line(number, kind, content, touches)
            touches = kind is not Kind.EMPTY


def _why_not_cells(line: str) -> str | None:
    """Why a table with this heading cannot be read: its rows would pass for boards, but wrong ones."""
    if _ONLY_NUMBERS.fullmatch(line):
        return None
    if _LISTS_PLACES.search(line):
        return Message("board.places")
    fields = (field.strip("\"' ") for field in re.split("[,;\t]", line))
    found = [each for field in fields if (each := _CELL_HEADING.fullmatch(field)) and not field.isdecimal()]
    names = [re.sub("[0-9]+", lambda number: number[0].zfill(3), each[0]) for each in found]
    # A board in hex has letters too, but only six, so it is never taken for a heading.
    is_misplaced = any(each[1] for each in found) or (
        names != sorted(names) and len(set(map(len, names))) == 1
    )
    return (
        Message("board.headings", text=quoted(line)) if len(names) in SQUARE_COUNTS and is_misplaced else None
    )


def _classify(line: str) -> Iterator[tuple[Kind, str]]:
    if _ONLY_NUMBERS.fullmatch(line):
        yield _sized(line, Kind.ROW)  # a shortcut for most lines, which nothing below would change
        return
    if _SEED.match(line):
        yield Kind.REFUSED, Message("board.seed", text=quoted(line))
        return
    if not WORD.search(line.translate(_UNQUOTED)):
        yield Kind.EMPTY, ""
        return
    line = without_comment(_with_hash_as_gap(line)).replace("n/a", "nan")
    if not line or (_BORDER.fullmatch(line) and not is_cell(line.strip(" ,"))) or line.strip() == "---":
        return
    if GOAL_LABEL.match(line):
        yield Kind.GOAL_LABEL, ""
    if len(line.strip()) == 9 and sorted(filter(str.isalpha, line)) == list("abcdefgh"):
        line = line.translate(str.maketrans("abcdefgh", "12345678"))
    if _FILLED_BY_COLUMNS.search(line):
        yield Kind.REFUSED, Message("board.byColumns")
    elif _is_title(line):
        yield Kind.TITLE, line.strip()
    else:
        yield from _cells(_tidied(line))


def _with_hash_as_gap(line: str) -> str:
    """`4 # 5` is a row, but `4 1 3 #` and `4 1 3 # 2` have a comment."""
    if "#" in line and _TILES_AND_A_HASH.fullmatch(line):
        words = WORD.findall(line.translate(_UNBRACKETED))
        if len(words) in SQUARE_COUNTS or (len(words) in (3, 4) and words[-1] != "#"):
            return line.replace("#", "_")
    return line


def _is_title(line: str) -> bool:
    """Whether the line has words, and too few numbers to be a mistyped board."""
    words = _TITLE_WORD.findall(_DATE_OR_TIME.sub(" ", line))
    if _COLUMN_LETTERS.fullmatch(line) or (not words and _DATE_OR_TIME.search(line)):
        return True
    prose = {word for word in words if _is_prose(word)}
    if not prose or "error!" in line or re.fullmatch("[0-9a-fx]{1,4}", "".join(words)):
        return False
    digits = sum(digit_count(word) for word in words if word not in prose)
    if digits and all(re.fullmatch("[a-z]", word) for word in prose):
        return False
    pattern = "".join("w" if word in prose else "c" for word in words)
    spoilt_row = pattern in ("wcc", "cwc", "ccw") and bool(re.search("[,;\t]", line))
    return not digits or (digits < 8 and "ccc" not in pattern and not spoilt_row)


def _is_prose(word: str) -> bool:
    return not (is_cell(word) or PACKED.fullmatch(word)) and 2 * digit_count(word) <= len(word)


def _tidied(line: str) -> str:
    """Removes labels, arrows and quotes. Spaces take their place, so that the columns still line up."""
    line = _NO_CELL.sub(lambda code: " " * len(code[0]), unwrapped(line))
    # In `start 123405786 goal: 123456780`, what stands before the colon is no label.
    if (label := _LABEL.match(line)) and not set(label[0]).issuperset("12345678"):
        line = " " * label.end() + line[label.end() :]
    line = _JOINED.sub(lambda joined: joined[0].replace(joined[1], " "), line)
    has_fields = bool(re.search("[,;\t]", line))
    return _QUOTED.sub(lambda quote: _unquoted(quote[0][1:-1], has_fields), line).translate(_UNQUOTED)


def _unquoted(text: str, has_fields: bool) -> str:
    if digit_count(text) >= 8 and not re.match(r"-?[0-9]+\.0|.*[({[]|-?1\.[1-5]0{3}", text):
        return f"[{text}]"  # a whole board, to be kept apart from the cells around it
    return f" {text} " if text.strip() or has_fields else f"_{text} "


def _cells(line: str) -> Iterator[tuple[Kind, str]]:
    lists = INNERMOST_LIST.findall(line)
    outside = INNERMOST_LIST.sub(lambda inner: " " * len(inner[0]), line).translate(_UNBRACKETED)
    if digit_count(outside) >= sum(map(digit_count, lists)):
        # The brackets hold no more than a remark or a row's number.
        if WORD.search(outside):
            yield _sized(outside, Kind.ROW)
    elif len(lists) > 2 and all(len(WORD.findall(inner)) < 2 and len(inner.strip()) < 3 for inner in lists):
        yield _sized(",".join(inner.strip(", ") for inner in lists), Kind.ROW)
    elif len(lists) == 1:
        yield _sized(lists[0], Kind.LISTED_ROW)
    else:
        yield Kind.EMPTY, ""
        for before, inner in zip(INNERMOST_LIST.split(line)[::2], lists, strict=False):
            if GOAL_LABEL.match(before):
                yield Kind.GOAL_LABEL, ""
            if WORD.search(inner):
                yield _sized(inner, Kind.LISTED_ROW)
        yield Kind.EMPTY, ""


def _sized(text: str, kind_of_row: Kind) -> tuple[Kind, str]:
    if len(text) > MAX_BOARD_CHARACTERS:
        return Kind.REFUSED, Message("board.tooLong", limit=numeral(MAX_BOARD_CHARACTERS))
    words = cell_words(text)
    # A board that is packed or has slashes is only a few words, so few words alone do not make a row.
    is_row = (
        len(words) <= WIDEST_ROW
        and not re.search("/|x[0-9]+:", text)
        and all(len(word) < 9 or (is_cell(word) and "." in word and not word.endswith("8")) for word in words)
    )
    return (kind_of_row if is_row else Kind.BOARD), text
